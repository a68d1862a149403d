/** What Belay is released for. */
export interface Platform {
  /** The target of `deno compile`. */
  target: string;
  /** The name by which `install.sh` knows it. */
  name: string;
  /** These two are as Node and npm spell them. */
  os: "linux" | "darwin";
  cpu: "x64" | "arm64";
}

export const PLATFORMS: Platform[] = [
  { target: "x86_64-unknown-linux-gnu", name: "linux-x64", os: "linux", cpu: "x64" },
  { target: "aarch64-unknown-linux-gnu", name: "linux-arm64", os: "linux", cpu: "arm64" },
  { target: "x86_64-apple-darwin", name: "macos-x64", os: "darwin", cpu: "x64" },
  { target: "aarch64-apple-darwin", name: "macos-arm64", os: "darwin", cpu: "arm64" },
];
