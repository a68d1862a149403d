import { digest } from "../base/digest.ts";

/** A file name for an id that came from outside, such as `../../x`. A plain id stays readable. */
export function fileKey(id: string): string {
  return /^[A-Za-z0-9][\w-]{0,79}$/.test(id) ? id : `_${digest(id)}`;
}

/** A file name for a folder: its last name for people, and a digest to tell namesakes apart. */
export function folderKey(path: string): string {
  return `${path.slice(path.lastIndexOf("/") + 1).replace(/\W+/g, "-").slice(0, 40)}-${digest(path)}`;
}
