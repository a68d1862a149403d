import type { Stage } from "../../rig/mod.ts";

/** Takes `sandbox-exec`'s arguments as Gemini CLI passes them, and makes `~/.local` read-only but for the allowed folders. */
const SANDBOX_EXEC = `#!/bin/sh
[ -n "$CONFINED" ] || CONFINED=1 exec unshare --map-root-user --mount "$0" "$@"
set -e
while [ "$1" = -D ]; do
  case $2 in INCLUDE_DIR_?="$HOME"/*) mount --bind "\${2#*=}" "\${2#*=}" ;; esac
  shift 2
done
shift 2
mount --rbind ~/.local ~/.local
mount -o remount,bind,ro ~/.local
exec "$@"
`;

/** Turns on the sandbox that `gemini --sandbox` chooses on macOS. */
export function imitateSeatbelt(stage: Stage): void {
  stage.write({ "~/macos/sandbox-exec": SANDBOX_EXEC, "~/macos/getconf": '#!/bin/sh\necho "$TMPDIR"\n' });
  stage.env.PATH = `${stage.path("~/macos")}:${stage.env.PATH}`;
  stage.env.GEMINI_SANDBOX = "sandbox-exec";
}
