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

/** How the name of a secret ends. `max_tokens` and `TOKEN_URL` name none. */
const SECRET_NAME = "(?:pass(?:word|wd|phrase)|secret(?:[_-]?key(?:_base)?)?|token|credentials?|" +
  "(?:api|access|private|auth|account|signing|encryption|license|master)[_-]?key|_(?:pass|pwd|pat|auth))";
const QUOTED = `"[^"\\n]{1,500}"|'[^'\\n]{1,500}'`;
const BARE = "[^\\s\"'`&;]+";

/** A variable or a placeholder says where a secret is, not what it is. */
const isLiteral = (value: string) =>
  !/^["']?(?:\$[{(A-Za-z_]|[<{=-]|\*\*\*|\[masked\])|^(?:true|false|null)$/.test(value);

/** Where prose or code could follow as well, only a quoted value or a mix of letters and digits counts. */
const looksRandom = (value: string) =>
  isLiteral(value) && (/^["']/.test(value) || value.length >= 6 && /\d/.test(value) && /^[^([]*$/.test(value));

/** Each pattern captures what introduces the secret, then the secret. */
const patterns = once((): [RegExp, ((secret: string) => boolean)?][] => [
  [/()(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{1,50}-----|$))/g],
  [new RegExp(`()(?<![A-Za-z0-9_-])(${VENDOR_TOKENS})`, "g")],
  [/(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)([\w/-]+)/g],
  [/(:\/\/[^\s:/@]{0,100}:)([^\s/]{1,200})(?=@)/g, isLiteral],
  [/(authorization["']?[:=] ?["']?(?:bearer|basic|token) {1,5})([^\s"'`]+)/gi, isLiteral],
  [/(\bbearer )([\w.~+/=-]{16,})/gi, looksRandom],
  [/((?:\s-u|--user)[ =]["']?[^\s:]{1,100}:)([^\s"']+)/g, (secret) => isLiteral(secret) && /\D/.test(secret)],
  [/(\b(?:mysql\w{0,5}|mariadb|sshpass) (?:[^\n|;&]{0,100}? )?-p ?)([^\s"']+|"[^"\n]*"|'[^'\n]*')/g, isLiteral],
  [new RegExp(`(--[a-z-]{0,30}${SECRET_NAME} {1,5})(${QUOTED}|${BARE})`, "g"), isLiteral],
  [new RegExp(`(${SECRET_NAME}=)(${QUOTED}|${BARE})`, "gi"), isLiteral],
  [new RegExp(`((?:_|\\b)KEY=)(${QUOTED}|${BARE})`, "g"), isLiteral],
  [new RegExp(`(${SECRET_NAME}(?:["']? {0,5}[:=] {0,5}| is ))(${QUOTED}|${BARE})`, "gi"), looksRandom],
]);

/** `text` with API keys, tokens, passwords and private keys replaced by a mark. What names them stays. */
export function maskSecrets(text: string): string {
  return patterns().reduce(
    (rest, [pattern, isSecret = () => true]) =>
      rest.replace(pattern, (whole, lead: string, secret: string) => isSecret(secret) ? lead + MASK : whole),
    text,
  );
}
