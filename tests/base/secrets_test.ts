import { assertEquals } from "@std/assert";
import { maskSecrets } from "../../lib/base/secrets.ts";

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

Deno.test("a vendor's token is masked wherever it stands", () => {
  const prefixes = ["sk-ant-api03-", "sk-proj-", "sk-", "ghp_", "github_pat_", "glpat-", "xoxb-12-", "AIza", "npm_"];
  const tokens = [...prefixes.map((prefix) => prefix + RANDOM), `AKIA${"Q7".repeat(8)}`, `eyJ${RANDOM}.${RANDOM}.c2ln`];
  for (const token of tokens) assertEquals(maskSecrets(`use (${token}) now`), "use ([masked]) now");
});

Deno.test("a secret that is given under a name is masked, and the name stays", () => {
  const forms = [
    "curl -H 'Authorization: Bearer %' x",
    "Authorization: Basic %",
    "postgres://app:%@db/main",
    "curl -u admin:% x",
    "DB_PASSWORD=% npm start",
    "export STRIPE_KEY=%",
    "https://x.test/?a=1&access_token=%&b=2",
    "login --password % --verbose",
    "login --api-key=%",
    "mysql -u root -p% app",
    "aws_secret_access_key = %",
    "the password is % for now",
  ];
  for (const form of forms) assertEquals(maskSecrets(form.replace("%", "hunter2")), form.replace("%", "[masked]"));
  assertEquals(maskSecrets(`{"apiKey": "two words", "n": 1}`), `{"apiKey": [masked], "n": 1}`);
});

Deno.test("a private key is masked whole, even if its end was cut off", () => {
  const block = `-----BEGIN RSA PRIVATE KEY-----\n${RANDOM}\n${RANDOM}`;
  assertEquals(maskSecrets(`a\n${block}\n-----END RSA PRIVATE KEY-----\nb`), "a\n[masked]\nb");
  assertEquals(maskSecrets(`a\n${block}`), "a\n[masked]");
});

Deno.test("prose, code, paths and hashes stay as they are", () => {
  for (
    const text of [
      "The token is expired: the password is wrong, and basic authentication needs a bearer token.",
      "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 in src/task-runner-configuration-loader.ts",
      "const token = readToken(2); if (token===other) max_tokens=4096",
      "TOKEN=$TOKEN curl https://example.com:8080/a@b --token <yours>",
      "docker run -u 1000:1000 app; git@github.com:a/b.git; PWD=/srv; npm_config_registry",
      "GET http://localhost:5173/@vite/client, http://localhost:4873/pkg@1.0.0 and docker://node:20@sha256:ab",
      "interface Login { password: string; secret: z.string(); privateKey: CryptoKey }",
      "cat: /etc/passwd: Is a directory; invalid password: must be longer",
      "SyntaxError: Unexpected token: '}'",
      "docker run -p 80:80 app && mkdir -p out && ls -a src && date -u +%H:%M",
      "test token::parse_u32 ... ok",
    ]
  ) assertEquals(maskSecrets(text), text);
});

Deno.test("passwords in URLs, headers, logins and settings are masked, whatever they are made of", () => {
  const cases = [
    ["postgres://app:%@db/main", "wJal/rXU+tn/FEMI"],
    ["https://me@corp.test:%@host/a", "p@ssword"],
    ["password: %", "swordfish"],
    ["  db_password: %\nport: 1", "swordfish"],
    ["password = %", "swordfish"],
    ["client_secret: %", "swordfish"],
    ["curl -H 'Cookie: %' https://x.test", "sid=abc; theme=dark"],
    ["< Set-Cookie: %; HttpOnly", "sid=abc; Path=/"],
    ["curl -s -b '%' https://x.test", "sid=abc"],
    ["https://a.blob.test/c?sv=2024&sig=%&se=1", "Zm9v%2Fbar"],
    ["https://a.test/c?sig=%", "abcdef"],
    ["https://a.test/c?X-Amz-Signature=%", "abcdef"],
    ["docker login -u me -p % registry.test", "swordfish"],
    ["docker login -p % registry.test", "'two words'"],
    ["echo % | docker login -u me --password-stdin", "swordfish"],
    ["redis-cli -h db -a % ping", "swordfish"],
    ["aws configure set aws_secret_access_key %", "swordfish"],
    [String.raw`{\"password\":%}`, String.raw`\"swordfish\"`],
  ];
  for (const [form, secret] of cases) {
    const masked = form.replace("%", "[masked]");
    assertEquals(maskSecrets(form.replace("%", secret)), masked);
    assertEquals(maskSecrets(masked), masked);
  }
});

Deno.test("colours hide no secret, and stay where there is none", () => {
  assertEquals(maskSecrets(`\x1b[32mghp_${RANDOM}\x1b[39m`), "[masked]");
  assertEquals(maskSecrets("password: \x1b[32m'a b'\x1b[39m"), "password: [masked]");
  assertEquals(maskSecrets("\x1b[32mok\x1b[39m"), "\x1b[32mok\x1b[39m");
});

Deno.test("masking twice changes nothing more", () => {
  const once = maskSecrets(`API_KEY=sk-${RANDOM} https://a:b@c --password 'x y'`);
  assertEquals(once, "API_KEY=[masked] https://a:[masked]@c --password [masked]");
  assertEquals(maskSecrets(once), once);
});
