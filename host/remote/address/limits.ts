/** docs/rendering.md states each of these. Those of a tree are in system/archive.ts. */

/** Downloads wait for the network, so their number does not depend on the cores. */
export const PARALLEL_FETCHES = 16;
export const MOST_ADDRESSES = 2000;
export const LARGEST_DOWNLOAD_MIB = 256;
export const CONNECT_SECONDS = 15;
export const REQUEST_SECONDS = 120;
export const RETRY_PAUSES_MS = [250, 1000];
export const MOST_REDIRECTS = 5;
export const MOST_TAG_PAGES = 200;
export const ABSENCE_MINUTES = 60;
export const LONGEST_RANGE = 512;
