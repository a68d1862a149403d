/** How projects name their files, as patterns in the style of `.gitignore`. Letter case counts. */
import type { FileRole } from "../../settings/files.ts";
import { TOOL_STATE } from "../../tree/tool_state.ts";

const words = (text: string) => text.trim().split(/\s+/);

/** Folders whose content is a test's input or expected output, whatever it is called. */
const TEST_DATA = words(`
  testdata/ test-data/ test_data/ __fixtures__/ __snapshots__/ __image_snapshots__/ __mocks__/ tap-snapshots/ testFixtures/
  **/test/**/fixtures/ **/tests/**/fixtures/ **/spec/**/fixtures/ /fixtures/ *-snapshots/
  *.snap *.snap.* *.snapshot *.golden *.ambr *.approved.* *.verified.*
  *.golden.* *.expected *.expected.* /golden/ /goldens/ /snapshots/ /expected/
`);

const CONFIGURATION = words(`
  belay.toml .gitignore .gitattributes .editorconfig .pre-commit-config.yaml lefthook.yml .husky/ .devcontainer/
  .github/**/*.yml .github/**/*.yaml .gitlab-ci.yml .circleci/ .buildkite/ .ci/ /ci/ .travis.yml appveyor.yml
  azure-pipelines.yml Jenkinsfile codecov.yml .codecov.yml .readthedocs.y*ml .vscode/ .idea/
  Makefile makefile GNUmakefile *.mk justfile Justfile .justfile Taskfile.y*ml Rakefile Makefile.toml mise.toml
  Gruntfile.* gulpfile.* magefile.go turbo.json nx.json lerna.json pnpm-workspace.yaml .npmrc bunfig.toml .env.test
  jest.config.* jest.setup.* vitest.config.* vitest.workspace.* vitest.setup.* vite.config.* .mocharc* mocha.opts
  ava.config.* karma.conf.* playwright.config.* cypress.config.* wdio.conf.* jasmine.json .taprc .borp.y*ml
  node.config.json .nycrc* nyc.config.* .c8rc* .babelrc* babel.config.* tsconfig*.json jsconfig.json .flowconfig
  .eslintrc* .eslintignore eslint.config.* eslint-suppressions.json biome.json* .oxlintrc* xo.config.* .xo-config*
  .prettierrc* .prettierignore prettier.config.* .stylelintrc* .stylelintignore stylelint.config.* .jshintrc knip.json*
  .markdownlint* .yamllint* .shellcheckrc .hadolint.y*ml
  pytest.ini .pytest.ini pytest.toml tox.ini tox.toml noxfile.py setup.cfg .coveragerc mypy.ini .mypy.ini
  pyrightconfig.json ruff.toml .ruff.toml .flake8 .pylintrc pylintrc .isort.cfg .bandit sitecustomize.py
  requirements[-_]dev.* requirements[-_]test*.* dev[-_]requirements.* test[-_]requirements.* **/requirements/dev.* **/requirements/test*.*
  .golangci.* staticcheck.conf revive.toml go.work
  clippy.toml .clippy.toml rustfmt.toml .rustfmt.toml rust-toolchain* **/.cargo/config* nextest.toml deny.toml tarpaulin.toml
  .rspec .rubocop*.yml .standard.yml .simplecov phpunit.xml* phpunit.dist.xml phpstan*.neon* psalm*.xml phpcs.xml*
  pom.xml build.gradle* settings.gradle* gradle.properties gradlew mvnw build.sbt testng.xml junit-platform.properties
  checkstyle*.xml detekt*.yml *.runsettings Directory.Build.props xunit.runner.json .globalconfig
  .clang-tidy .clang-format CMakePresets.json .bazelrc
  CMakeLists.txt *.cmake meson.build BUILD.bazel
  .swiftlint.yml *.xctestplan analysis_options.yaml dart_test.yaml .credo.exs
  run-tests.* run_tests.* runtests.* /test.sh /check.sh /lint.sh /ci.sh
  **/scripts/test* **/scripts/check* **/scripts/lint* **/script/test* **/script/cibuild
`);

const TEST_NAMES = words(`
  *.bench.* *.test.* *.spec.* *.test-d.* *.tst.* *.cy.* *.e2e.* *.e2e-spec.* *_test.* *_tests.* *-test.* *_spec.* *_unittest.*
  test_*.py test_*.rb test_*.c test_*.cc test_*.cpp test_*.sh test-*.js test-*.mjs test-*.R
  test.js test.mjs test.cjs test.ts test.py tests.py test.rs tests.rs conftest.py setupTests.*
  test[-_]helper.* test[-_]helpers.* test[-_]util.* test[-_]utils.* testutil.* testutils.* testHelpers.* testUtils.* *.mock.*
  *Test.java *Tests.java *Test.kt *Tests.kt *Test.scala *Spec.scala *Suite.scala *Spec.groovy *Spec.hs
  *Test.cs *Tests.cs *Tests.fs *Test.php *Tests.swift *Tests.m *_SUITE.erl *.bats *.feature *.tftest.hcl
`);

const TEST_FOLDERS = words(`
  test/ tests/ Test/ Tests/ spec/ specs/ __tests__/ __test__/ e2e/ cypress/ test-d/ /t/ /testing/ testsuite/ unittests/
  *_tests/ *-tests/ *.Tests/ *.Test/ *.UnitTests/ *.IntegrationTests/ androidTest/ integrationTest/ commonTest/ jvmTest/
  /bench/ /benches/ /benchmark/ /benchmarks/ /fuzz/ /fuzzer/
  integration_test/ step_definitions/ testutil/ testutils/ test-utils/ test_utils/ testhelpers/
`);

const PROSE = words(`
  *.md *.mdx *.markdown *.rst *.adoc *.asciidoc *.org *.rdoc *.pod *.[1-9] *.[1-9].in
  README README.txt CHANGELOG CHANGELOG.txt CHANGES CHANGES.txt HISTORY HISTORY.txt NEWS NEWS.txt TODO TODO.txt
  LICENSE LICENSE.txt LICENSE-* LICENCE UNLICENSE license COPYING NOTICE AUTHORS AUTHORS.txt CONTRIBUTORS MAINTAINERS CODEOWNERS
  CITATION.cff .mailmap /docs/ /doc/ /examples/ /man/ .changeset/ changelog.d/ newsfragments/
  !/README/ !/CHANGES/ !/HISTORY/ !/NEWS/ !/TODO/ !license/ !*.[1-9]/ !*.org/ !*.md/
`);

/** The first entry that matches gives a file its role. A file that none matches is source. */
export const CONVENTIONS: readonly (readonly [FileRole, string[]])[] = [
  ["test", TEST_DATA],
  // Only where git tracks it. Otherwise it is no part of the tree.
  ["prose", TOOL_STATE],
  ["configuration", CONFIGURATION],
  ["test", TEST_NAMES],
  ["prose", ["README*.md", "/spec/**/*.md", "/specs/**/*.md", "/docs/**/*.md"]],
  ["test", TEST_FOLDERS],
  // In these languages, a folder named `doc` is a package like any other.
  ["source", words("*.go *.rs *.java *.kt *.cs")],
  ["prose", PROSE],
];
