import { c } from "./c.ts";
import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import { monorepo } from "./monorepo.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { shell } from "./shell.ts";

export const LANGUAGES = [javascript, python, go, rust, shell, c, monorepo];
