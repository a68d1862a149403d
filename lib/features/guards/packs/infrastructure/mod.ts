import type { Rule } from "../../rule.ts";
import { crontabWipe } from "./crontab_wipe.ts";
import { diskWipe } from "./disk_wipe.ts";
import { permissionSweep } from "./permission_sweep.ts";
import { resourceDelete } from "./resource_delete.ts";

/** Destroying what lies in containers, clouds, clusters and registries, or in the machine itself. */
export const infrastructurePack: Rule[] = [
  resourceDelete,
  diskWipe,
  crontabWipe,
  permissionSweep,
];
