const DOCKER_HUB_NAMES = ["docker.io", "index.docker.io", "registry-1.docker.io"];

export function isDockerHub(host: string): boolean {
  return DOCKER_HUB_NAMES.includes(host);
}

export function apiHostOf(host: string): string {
  return isDockerHub(host) ? "registry-1.docker.io" : host;
}
