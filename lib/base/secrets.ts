/** Finds credentials by their shape or by the name that they are given under. Every pattern runs in linear time. */
import { once } from "./once.ts";

const MASK = "[masked]";

const VENDOR_TOKENS = [
  "sk-(?:ant|proj|or|svcacct|admin|live|test)-[\\w-]{12,}",
  "sk-[A-Za-z0-9]{20}[\\w-]*",
  "(?:[sr]k_(?:live|test)|whsec)_\\w{12,}",
  "(?:gh[pousr]|github_pat|gsk|hf|npm|ntn|shp(?:at|ss|ca)|do[opr]_v1|lin_api|sbp|ddp)_[A-Za-z0-9]{20}\\w*",
  "(?:gl(?:pat|rt|dt|ptt)|xai|pplx|pypi|tskey-(?:auth|api))-[A-Za-z0-9_]{16}[\\w-]*",
  "(?:xox[abeoprs]|xapp)-\\d[\\w-]{9,}",
  "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}",
  "(?:AIza|GOCSPX-|ya29\\.|hvs\\.)[\\w-]{20,}",
  "SG\\.[\\w-]{16,}\\.[\\w-]{16,}",
  "AGE-SECRET-KEY-1[A-Z0-9]{20,}",
  "eyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]*",
].join("|");

// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[[\d;]*[mK]/g;

/** Names whose value is a secret even if it is a plain word. A `token` is as often a parser's. */
const PASSWORD_NAME = "(?:pass(?:word|wd|phrase)|secret(?:[_-]?key(?:_base)?)?|" +
  "(?:api|access|private|auth|account|signing|encryption|license|master)[_-]?key)";
/** How the name of a secret ends. `max_tokens` and `TOKEN_URL` name none. */
const SECRET_NAME = `(?:${PASSWORD_NAME}|(?<!(?:expected|invalid|illegal) )token|credentials?|_(?:pass|pwd|pat|auth))`;

const QUOTED = String.raw`"(?:[^"\\\n]|\\.){1,2000}"|'[^'\n]{1,2000}'|\\"[^"\n]{1,2000}\\"`;
const BARE = "[^\\s\"'`&;]+";
const VALUE = `(${QUOTED}|${BARE})`;
/** The arguments between a program and one of its options. */
const OTHER_ARGUMENTS = String.raw`(?:[^\n|;&]{0,200}? )?`;
const URL_USER = String.raw`:\/\/[^\s:/[]{0,100}:`;

/** What follows `password:` in code, in an error message or in a test's report. */
const ORDINARY_WORDS = new Set(
  (
    "a an the no not is was must should cannot can please this your password secret await new " +
    "string str number int bool boolean any unknown none nil null undefined true false yes " +
    "required optional missing empty invalid incorrect expected permission command " +
    "ok pass passed fail failed error skipped"
  ).split(" "),
);

/** A variable or a placeholder says where a secret is, not what it is. */
function isLiteral(value: string): boolean {
  const isReference = /^\\?["']?(?:\$[{(A-Za-z_]|[<{=-]|\*\*\*|\[masked\])/.test(value);
  return !isReference && !/^(?:true|false|null|\\)$/.test(value);
}

/** Where prose or code could follow as well, only a quoted value or a mix of letters and digits counts. */
function looksRandom(value: string): boolean {
  if (!isLiteral(value)) return false;
  if (/^\\?["']/.test(value)) return true;
  return value.length >= 6 && /\d/.test(value) && !/[([]/.test(value);
}

function couldBePassword(value: string): boolean {
  const word = value.replace(/[.,:)]{1,3}$/, "");
  const isCode = /[([<]|^[a-z_]+\.[a-z_.]+$/i.test(word);
  const isTypeName = /^[A-Z][A-Za-z]*(?:Key|String|Buffer|Object|Like)$/.test(word);
  return isLiteral(word) && /\w/.test(word) && !isCode && !isTypeName && !ORDINARY_WORDS.has(word.toLowerCase());
}

/** In `http://localhost:3000/@vite/client`, what stands between the `:` and the `@` is no password. */
function isUrlPassword(value: string): boolean {
  return isLiteral(value) && !/^\d{1,5}[/?#]/.test(value);
}

interface SecretPattern {
  /** Captures what introduces the secret, then the secret. */
  regex: RegExp;
  isSecret(value: string): boolean;
}

function pattern(lead: string, secret: string, isSecret = isLiteral, flags = "g"): SecretPattern {
  return { regex: new RegExp(`(${lead})${secret}`, flags), isSecret };
}

/** A whole key, or else as much of one as is there. */
const PRIVATE_KEY = "(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----" +
  String.raw`(?:(?:(?!-----BEGIN)[^]){0,20000}?-----END [A-Z ]{1,50}-----|` +
  String.raw`(?:(?:\s|\\n){1,20}(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info): \S+)){0,500}))`;

const patterns = once((): SecretPattern[] => [
  // By shape.
  pattern("", PRIVATE_KEY, () => true),
  pattern(String.raw`(?<![\w-])|\\[nt]|%3D`, `(${VENDOR_TOKENS})`),

  // In a URL.
  pattern(String.raw`hooks\.slack\.com/services/|discord\.com/api/webhooks/`, String.raw`([\w/-]+)`),
  pattern(URL_USER, String.raw`([^\s/]{1,4000})(?=@(?!sha256:))`),
  pattern(URL_USER, String.raw`((?:(?!://)[^\s@"'<>]){1,4000})(?=@(?!sha256:)[\w[])`, isUrlPassword),
  pattern("[?&;](?:sig|(?:x-amz-|x-goog-|oauth_)?signature)=", `(${BARE})`, isLiteral, "gi"),
  pattern("[?&]key=", String.raw`([\w-]{20,})`, looksRandom),

  // In a header.
  pattern(`authorization["']?[:=] ?["']?(?:bearer|basic|token) {1,5}`, "([^\\s\"'`]+)", isLiteral, "gi"),
  pattern(String.raw`\bbearer |authorization["']?: ?["']?`, String.raw`([\w.~+/=-]{16,})`, looksRandom, "gi"),
  pattern(
    String.raw`(?:\bcookie["']?: {0,5}(?:\[ ?)?|--cookie[ =]|\bcurl ${OTHER_ARGUMENTS}-b )["']?`,
    String.raw`([\w.%-]{1,100}=(?:"[^"\s]*"|[^\s"';]*)(?:; ?[\w.%-]{1,100}=(?:"[^"\s]*"|[^\s"';]*)){0,200})`,
    (cookies) => !/^[^=]*=(?:\$[{(A-Za-z_][^;]*)?$/.test(cookies),
    "gi",
  ),

  // On a command line.
  pattern(
    String.raw`(?:\s-u|--user)[ =]["']?[^\s:]{1,100}:`,
    String.raw`([^\s"']+)`,
    (value) => isLiteral(value) && /\D/.test(value) && !/^(?:%|\/\/)/.test(value),
  ),
  pattern(String.raw`\b(?:mysql\w{0,5}|mariadb|sshpass|mongo(?:sh|dump|restore)) ${OTHER_ARGUMENTS}-p ?`, VALUE),
  pattern(
    String.raw`\b(?:docker|podman|nerdctl|buildah|skopeo|oras|registry|az|acr|oc|cf) login ${OTHER_ARGUMENTS}-p[ =]?`,
    VALUE,
  ),
  pattern(String.raw`\b(?:redis|valkey)-cli ${OTHER_ARGUMENTS}(?:-a|--pass) {1,5}`, VALUE),
  pattern(String.raw`\becho (?:-n )?`, String.raw`${VALUE}(?= ?\|[^\n|;&]{1,200}--(?:password-stdin|with-token))`),
  pattern(`--[a-z-]{0,30}${SECRET_NAME} {1,5}`, VALUE),
  pattern(String.raw`\bconfig(?:ure)? set \S{0,100}?${SECRET_NAME} {1,5}`, VALUE, isLiteral, "gi"),

  // Under a name.
  pattern(`${SECRET_NAME}=`, VALUE, isLiteral, "gi"),
  pattern(String.raw`(?:_|\b)KEY=`, VALUE),
  pattern(String.raw`${SECRET_NAME}(?:\\?["']? {0,5}(?:=>|:(?!:)|=) {0,5}| is )`, VALUE, looksRandom, "gi"),
  pattern(String.raw`(?<!/)${PASSWORD_NAME}(?::[ \t]{1,20}| = )`, `(${BARE})`, couldBePassword, "gi"),
]);

/** `text` with API keys, tokens, passwords and private keys replaced by a mark. What names them stays. */
export function maskSecrets(text: string): string {
  return replaceSecrets(text, () => MASK);
}

/** The lines of `text`, masked. Each line of a private key gets a mark of its own, so that all keep their numbers. */
export function maskedLines(text: string): string[] {
  return replaceSecrets(text, (secret) => secret.replace(/[^\n]+/g, MASK)).split("\n");
}

function replaceSecrets(text: string, markFor: (secret: string) => string): string {
  // Colours can stand between a name and its value. They are kept only where there is nothing to mask.
  const plain = text.replace(COLOUR, "");
  let masked = plain;
  for (const { regex, isSecret } of patterns()) {
    masked = masked.replace(
      regex,
      (whole, lead: string, value: string) => isSecret(value) ? lead + markFor(value) : whole,
    );
  }
  return masked === plain ? text : masked;
}
