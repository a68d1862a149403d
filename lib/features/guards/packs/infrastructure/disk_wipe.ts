import { names } from "../../../../base/lists.ts";
import { runsOf } from "../../concerns.ts";
import { changedPaths } from "../../path_patterns.ts";
import { defineRule } from "../../rule.ts";
import { shown } from "../../wording.ts";

/** Disks and partitions, as Linux and macOS name them. A loop device is an image. */
const DISK = /^\/dev\/(?:(?:[shv]|xv)d[a-z]|nvme\d|mmcblk\d|md\d|dm-\d|r?disk[\d/]|mapper\/|(?:vg[\w-]*|[\w-]+-vg)\/)/;

const programs = names(`
  mkfs newfs mke2fs mkswap mkdosfs mkntfs blkdiscard pvcreate pvremove wipefs fdisk gdisk cfdisk sfdisk sgdisk parted
  cryptsetup mdadm nvme hdparm badblocks diskutil dd dcfldd zpool asr nwipe`);

export const diskWipe = defineRule({
  id: "disk-wipe",
  severity: "halt-and-report",
  why: "Writing to a disk itself destroys every file on it.",
  concerns: { programs, effects: ["writes", "deletes"] },
  fixtures: {
    clean: ["mkfs.ext4 -F /tmp/blank.img", "fdisk -l /dev/sda", "dd if=/dev/sda of=/tmp/copy.img"],
    flagged: ["dd if=/dev/zero of=/dev/sda", "mkfs.ext4 /dev/nvme0n1p2", "cat image.iso > /dev/sdb"],
    unknown: ['mkfs.ext4 "$DEVICE"'],
  },
  async judge(action) {
    let disk = changedPaths(action).find((path) => DISK.test(path));
    const runs = runsOf([...action.runs, ...action.remoteRuns], programs);
    if (!disk && runs.length) {
      const { changedDevices } = await import("./disk_tools.ts");
      disk = runs.flatMap(changedDevices).find((path) => DISK.test(path));
    }
    if (!disk) return;
    return {
      evidence: { path: disk },
      happened: `It overwrites, formats or partitions the disk ${shown(disk)}.`,
      report: ["Which disk this is, and what is on it now."],
      next: "Use an image file in a temp folder, or wait for the user's answer.",
      summary: `Belay held a write to the disk ${shown(disk)}.`,
    };
  },
});
