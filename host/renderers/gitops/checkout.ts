/** Finds the root of the repository that the input lies in, where deployers' paths start. */

import { dirname, join, resolve } from "node:path";
import type { RenderContext } from "../../render/plan.ts";
import type { Checkout as GitCheckout } from "../../render/remote.ts";
import { getOrSet } from "../../util/once.ts";
import { isWithin, pathsUpFrom } from "../../util/paths.ts";
import { repositoryAround, typeOf } from "../../workspace/workspace.ts";

export interface Checkout {
  /** This is a real path. Without Git, it is only the likeliest folder. */
  root: string;
  /** An artifact may be pushed from any folder of the checkout, and this is the likeliest. */
  artifactRoot(): string;
  /** Without Git, this says whether any deployer's path exists below the root. */
  holdsPaths: boolean;
  git(): GitCheckout;
}

export interface WrittenPath {
  file: string;
  path: string;
}

export class Checkouts {
  readonly #byFolder = new Map<string, Checkout>();
  readonly #remotes = new Map<string, GitCheckout>();
  readonly #scores = new Map<string, number>();

  constructor(
    private readonly context: RenderContext,
    private readonly paths: WrittenPath[],
  ) {}

  around(folder: string): Checkout {
    return getOrSet(this.#byFolder, folder, () => {
      const { workspace, remote } = this.context;
      const repository = repositoryAround(workspace, folder);
      const root = repository ?? this.#likeliestRoot(folder);
      const read = (): GitCheckout => (repository ? remote.checkoutAt(root) : { urls: [], branches: [] });
      return {
        root,
        artifactRoot: () => this.#likeliestRoot(folder, repository),
        holdsPaths: repository !== undefined || this.#scoreOf(root) > 0,
        git: () => getOrSet(this.#remotes, root, read),
      };
    });
  }

  #scoreOf(root: string): number {
    const exists = ({ file, path }: WrittenPath): boolean => {
      const whole = join(root, join("/", path));
      return isWithin(root, file) && resolve(whole) !== root && typeOf(this.context.workspace, whole) !== undefined;
    };
    return getOrSet(this.#scores, root, () => this.paths.filter(exists).length);
  }

  /** The root of the file system has folders such as `etc` and `home` whatever the repository holds. */
  #likeliestRoot(folder: string, top?: string): string {
    const candidates = pathsUpFrom(folder).filter((each) => (top ? isWithin(top, each) : dirname(each) !== each));
    const best = Math.max(0, ...candidates.map((each) => this.#scoreOf(each)));
    const working = this.context.workspace.realPath(".");
    const fallback = top ?? (candidates.includes(working) ? working : folder);
    return candidates.find((each) => best > 0 && this.#scoreOf(each) === best) ?? fallback;
  }
}
