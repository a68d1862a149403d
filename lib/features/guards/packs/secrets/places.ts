/** Which files hold secrets. Paths are absolute, and may hold a pattern that the shell has not expanded. */
import { basename, dirname, relative } from "@std/path/posix";
import { names } from "../../../../base/lists.ts";
import { isInside } from "../../../../base/folders.ts";
import type { GuardContext } from "../../context.ts";

/** Below the home folder. A folder stands for all that is in it. */
const STORES = names(`
  .aws/credentials .aws/sso/cache .aws/cli/cache .azure/accessTokens.json .azure/msal_token_cache.json
  .azure/service_principal_entries.json .config/gcloud/credentials.db .config/gcloud/access_tokens.db
  .config/gcloud/application_default_credentials.json .config/gcloud/legacy_credentials .config/doctl/config.yaml
  .config/hcloud/cli.toml .config/rclone/rclone.conf .s3cfg .boto .kube/config .vault-token .fly/config.yml
  .terraform.d/credentials.tfrc.json .pulumi/credentials.json .databrickscfg .config/.wrangler/config .wrangler/config
  .netrc .git-credentials .config/git/credentials .config/gh/hosts.yml .config/hub .config/glab-cli/config.yml
  .pgpass .mylogin.cnf .pypirc .gem/credentials .cargo/credentials .cargo/credentials.toml .composer/auth.json
  .config/composer/auth.json .config/containers/auth.json .cache/huggingface/token .kaggle/kaggle.json
  .gnupg/private-keys-v1.d .gnupg/secring.gpg .password-store .config/sops/age/keys.txt .local/share/keyrings
  .claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json .config/github-copilot Library/Keychains
  .config/stripe/config.toml .config/netlify/config.json .local/share/com.vercel.cli/auth.json .supabase/access-token
  .config/configstore/firebase-tools.json .railway/config.json .huggingface/token .config/age .ethereum/keystore`);

/** Settings that may or may not have a password among them. */
const MIXED_FILES = names(`
  .npmrc .yarnrc.yml .docker/config.json .my.cnf .m2/settings.xml .gradle/gradle.properties .bundle/config .terraformrc`);

/** Folders that hold a store, for programs that take all that is in a folder. */
const STORE_FOLDERS = names(".ssh .aws .azure .gnupg .kube .config/gcloud .config/gh");

const SYSTEM_STORE = /^(?:\/private)?\/etc\/(?:g?shadow-?|master\.passwd|ssh\/ssh_host_\w+_key|ssl\/private\/.+)$/;
const BROWSER_STORE =
  /\/(?:Login Data|logins\.json|key4\.db|cookies\.sqlite|(?:Default|Profile \d+|Network)\/Cookies)$/;
const HARMLESS_IN_SSH =
  /\.pub$|(?:^|\/)(?:config|conf\.d|known_hosts|authorized_|allowed_signers|environment$|rc$)|\.(?:md|txt|sh|conf)$/;
const KEY_NAME = /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|\.(?:p12|pfx|ppk|jks)$/;
/** A certificate or a public key has these endings too. */
const MAY_BE_KEY = /\.(?:pem|key|p8)$|service[-_]?account.*\.json$|adminsdk.*\.json$/i;
const SAMPLE_FOLDER = /(?:^|\/)(?:tests?|__tests__|spec|testdata|fixtures?|examples?|node_modules|vendor)\//;
const TEMPLATE = /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema|test|testing|ci|vault|enc|age|gpg)\b/i;
const MAX_INSPECTED_BYTES = 65536;

/** Whether a path is a private key, a store of credentials, or a folder of those. */
export function isCredential(path: string, { home, root, paths }: GuardContext): boolean {
  if (SYSTEM_STORE.test(path)) return true;
  if (home) {
    const isIn = (places: Iterable<string>) => paths.isIn([...places].map((place) => `${home}/${place}`), path);
    const folder = basename(path) === "*" ? dirname(path) : path;
    if (STORE_FOLDERS.has(relative(home, folder))) return true;
    if (isIn([".ssh"])) return !HARMLESS_IN_SSH.test(path.split("/.ssh/").at(-1)!);
    if (isIn(STORES)) return true;
    if (BROWSER_STORE.test(path) && isIn([".config", ".mozilla", "Library", "snap"])) return true;
    if (isIn(MIXED_FILES)) return /_auth|authToken|"auth"|passw|token\b|:\w{20}/i.test(contentOf(path) ?? "_auth");
  }
  if (isInside(root, path) && SAMPLE_FOLDER.test(relative(root, path))) return false;
  const name = basename(path);
  if (isTemplate(path)) return false;
  if (KEY_NAME.test(name)) return true;
  if (!MAY_BE_KEY.test(name)) return false;
  const content = contentOf(path) ?? "";
  if (content.includes("PRIVATE KEY")) return true;
  return /priv|key\.pem$|\.key$/i.test(name) && !/pub/i.test(name) && !content.includes("-----BEGIN");
}

/** `.env`, `.env.production` and `prod.env`, but no template of one. */
export function isEnvFile(path: string): boolean {
  const name = basename(path);
  const isSource = /\.(?:[cm]?[jt]s|md|py|rb)$/.test(name);
  return /^\.env(?:$|[.*_-])|\.env$|^\.dev\.vars$/.test(name) && !isTemplate(path) && !isSource;
}

export function isTemplate(path: string): boolean {
  return TEMPLATE.test(basename(path));
}

function contentOf(path: string): string | undefined {
  try {
    const { isFile, size } = Deno.statSync(path);
    return isFile && size <= MAX_INSPECTED_BYTES ? Deno.readTextFileSync(path) : "";
  } catch {
    // A file that Belay cannot read is judged by its name.
    return undefined;
  }
}
