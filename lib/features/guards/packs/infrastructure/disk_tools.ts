import type { Run } from "../../../../shell/effects.ts";
import { type CommandRow, rowFor } from "../../command_table.ts";

/** An empty command stands for every use of the program. */
export const DISK_TOOLS: CommandRow[] = [
  { programs: "mkfs newfs mkswap mkdosfs mkntfs blkdiscard pvcreate pvremove", commands: [""] },
  { programs: "mke2fs", commands: [""], unless: "-n" },
  { programs: "wipefs", commands: ["-a|--all|-o|--offset"], unless: "-n|--no-act" },
  { programs: "fdisk gdisk cfdisk", commands: [""], unless: "-l|--list|-x|--list-details|-s" },
  { programs: "sfdisk", commands: [""], unless: "-l|--list|-d|--dump|-J|--json|-F|-s|-V|--verify|-n|--no-act" },
  { programs: "sgdisk", commands: ["-Z|--zap-all|-z|--zap|-o|--clear|-d|--delete|-n|--new"], unless: "-P" },
  { programs: "parted", commands: ["... mklabel|mktable|mkpart|rm|resizepart"] },
  { programs: "cryptsetup", commands: ["luksFormat|erase|luksErase"] },
  { programs: "mdadm", commands: ["-C|--create|--zero-superblock"] },
  { programs: "nvme", commands: ["format|sanitize|delete-ns"] },
  { programs: "hdparm", commands: ["--security-erase|--security-erase-enhanced"] },
  { programs: "badblocks", commands: ["-w"] },
  {
    programs: "diskutil",
    commands: ["erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat", "apfs delete*|erase*"],
  },
  { programs: "dd dcfldd", commands: ["... of=*"] },
  { programs: "zpool", commands: ["create|labelclear"], unless: "-n" },
  { programs: "asr", commands: ["restore --erase"] },
  { programs: "nwipe", commands: [""] },
];

/** The arguments that may name a device which the run changes. */
export function changedDevices(run: Run): string[] {
  const known = run.args.filter((arg) => arg !== undefined);
  if (!rowFor({ ...run, args: known }, DISK_TOOLS)) return [];
  // diskutil takes `disk2` for `/dev/disk2`.
  return known.map((arg) => arg.replace(/^of=/, "").replace(/^(?=disk\d+(?:s\d+)*$)/, "/dev/"));
}
