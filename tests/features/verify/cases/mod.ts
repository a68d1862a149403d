import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import { python } from "./python.ts";

export const LANGUAGES = [javascript, python, go];
