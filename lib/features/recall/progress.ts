import type { Progress } from "./refresh.ts";

/** Less than this is indexed before anyone wonders. */
const QUIET_FILES = 20;
const QUIET_BYTES = 20e6;

/** Reports the start of indexing, then once a second, then its end. It goes to stderr, so that results can be piped. */
export function progressReporter({ always = false } = {}): (progress: Progress) => void {
  let shownAt = 0;
  return (progress) => {
    if (!always && progress.totalFiles < QUIET_FILES && progress.totalBytes < QUIET_BYTES) return;
    if (Date.now() - shownAt < 1000 && progress.files < progress.totalFiles) return;
    shownAt = Date.now();
    console.error(progressText(progress));
  };
}

function progressText({ files, totalFiles, bytes, totalBytes }: Progress): string {
  const [done, total] = [bytes, totalBytes].map((count) => (count / 1e6).toFixed(1));
  return `Indexing: ${files}/${totalFiles} files, ${done}/${total} MB`;
}
