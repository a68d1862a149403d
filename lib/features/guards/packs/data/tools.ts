/** Migration and administration tools, and their commands that drop or empty a database. */
import type { CommandRow } from "../../command_table.ts";

/** Taking back a few migrations is everyday work and is not listed. Taking back five or more, or all of them, is. */
const MIGRATORS: CommandRow[] = [
  // JavaScript
  { programs: "prisma", commands: ["migrate reset", "db push --force-reset|--accept-data-loss"] },
  // It empties the database that it is given to compare with.
  { programs: "prisma", commands: ["migrate diff --shadow-database-url !*shadow* !--shadow-database-url=*shadow*"] },
  { programs: "drizzle-kit", commands: ["push|push:* --force"] },
  { programs: "supabase", commands: ["db reset", "stop --no-backup", "migration down --last=#"] },
  { programs: "knex", commands: ["migrate:rollback --all"] },
  { programs: "sequelize sequelize-cli", commands: ["db:drop|db:migrate:undo:all|db:seed:undo:all"] },
  { programs: "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm", commands: ["schema:drop"] },
  {
    programs: "mikro-orm",
    commands: ["schema:drop|schema:fresh -r|--run", "migration:fresh", "migration:down -t=0|--to=0"],
  },
  { programs: "ace", commands: ["migration:fresh|migration:reset|migration:refresh|db:wipe|db:truncate"] },
  { programs: "ace", commands: ["migration:rollback --batch=0|--step=#"] },
  { programs: "db-migrate", commands: ["reset|db:drop", "down -c=#|--count=#"] },
  { programs: "payload", commands: ["migrate:fresh|migrate:reset|migrate:refresh"] },
  { programs: "graphile-migrate", commands: ["reset --erase"] },
  { programs: "convex", commands: ["import --replace|--replace-all"] },
  // Python
  { programs: "aerich", commands: ["downgrade -v=0|--version=0"] },
  { programs: "alembic", commands: ["downgrade base|*@base", "downgrade -#"], unless: "--sql" },
  { programs: "flask", commands: ["db downgrade base|*@base", "db downgrade -#"], unless: "--sql" },
  {
    programs: "manage.py django-admin django",
    commands: ["flush|reset_db|reset_schema", "migrate * zero"],
    unless: "--plan|--fake",
  },
  { programs: "yoyo", commands: ["rollback|reapply -a|--all"] },
  { programs: "airflow", commands: ["db reset"] },
  // Ruby
  {
    programs: "rails rake",
    commands: [
      "... db:drop|db:drop:*|db:reset|db:reset:*|db:purge|db:purge:*|db:truncate_all|db:seed:replant",
      "... db:migrate:reset|db:schema:load|db:schema:load:*|db:structure:load",
      "... db:setup|db:fixtures:load",
      "... db:migrate ... VERSION=0",
      "... db:rollback|db:rollback:*|db:migrate:redo ... STEP=#",
    ],
    unless: "-T|--tasks|-D|--describe",
  },
  { programs: "hanami", commands: ["db drop"] },
  // PHP
  {
    programs: "artisan sail",
    commands: [
      "... migrate:fresh|migrate:reset|db:wipe",
      "... migrate:refresh !--step",
      "... migrate:rollback|migrate:refresh --step=#",
    ],
  },
  {
    programs: "console doctrine doctrine-migrations",
    commands: [
      "doctrine:database:drop|d:d:d|doctrine:schema:drop|d:s:d|orm:schema-tool:drop -f|--force",
      "doctrine:fixtures:load|d:f:l !--append",
      "*migrate|d:m:m first|0",
    ],
  },
  { programs: "phinx", commands: ["rollback -t=0|--target=0"] },
  { programs: "yii", commands: ["migrate/fresh", "migrate/down|migrate/redo all|#"] },
  { programs: "spark", commands: ["migrate:refresh", "migrate:rollback -b=0"] },
  { programs: "wp", commands: ["db reset|drop|clean", "site empty"] },
  {
    programs: "drush",
    commands: ["... sql:drop|sql-drop|sql:create|sql-create|sql:sync|sql-sync|site:install|site-install|si"],
    unless: "--simulate",
  },
  // Elixir, .NET and the JVM
  { programs: "mix", commands: ["... ecto.drop|ecto.drop,|ecto.reset|ash.reset", "ecto.rollback --all|-n=#|--step=#"] },
  { programs: "ef dotnet-ef", commands: ["database drop", "database update 0"] },
  { programs: "flyway", commands: ["... clean"] },
  {
    programs: "liquibase",
    commands: ["drop-all|dropAll", "rollback-count|rollbackCount #", "rollback-count --count=#"],
  },
  { programs: "mvn mvnw gradle gradlew", commands: ["... flyway:clean|*flywayClean|liquibase:dropAll|dropAll"] },
  // Rust, Go, and tools for any language
  { programs: "diesel", commands: ["database reset|drop", "migration revert|redo -a|--all|-n=#|--number=#"] },
  { programs: "sqlx", commands: ["database|db drop|reset", "migrate revert --target-version=0"] },
  { programs: "sea-orm-cli", commands: ["migrate fresh|refresh|reset", "migrate down -n=#|--num=#"] },
  { programs: "goose", commands: ["... reset !create", "... down-to 0"] },
  { programs: "migrate", commands: ["drop"] },
  // Without a count it takes back every migration.
  { programs: "migrate", commands: ["down !1|2|3|4"], isWhole: false },
  { programs: "sql-migrate", commands: ["down -limit=0|-limit=#"], unless: "-dryrun" },
  { programs: "tern", commands: ["migrate -d=0|--destination=0"] },
  { programs: "loco", commands: ["db reset|truncate"] },
  { programs: "dbmate", commands: ["drop"] },
  { programs: "atlas", commands: ["schema clean", "migrate down #"] },
  { programs: "soda buffalo", commands: ["drop|reset", "pop|db drop|reset"] },
  {
    programs: "sqitch",
    commands: ["revert|rebase !--to|--to-change|--onto|--onto-change|-m|--modified !@*"],
    unless: "--log-only",
  },
  // Restoring over what is there
  { programs: "neo4j-admin", commands: ["database load|restore|import --overwrite-destination"] },
  { programs: "pg_restore", commands: ["-c|--clean -d|--dbname"] },
  { programs: "mongorestore mongoimport", commands: ["--drop"], unless: "--dryRun" },
];

export const DATABASE_TOOLS: CommandRow[] = [
  ...MIGRATORS.map((row) => ({ isWhole: true, ...row })),
  { programs: "dropdb pg_dropcluster", commands: ["*"] },
  { programs: "mysqladmin mariadb-admin", commands: ["drop"] },
  { programs: "sqlite-utils", commands: ["drop-table"] },
  { programs: "influx", commands: ["bucket|org delete", "delete !-p|--predicate"] },
  { programs: "edgedb gel", commands: ["branch|database wipe|drop", "instance destroy"] },
  { programs: "celery", commands: ["purge"] },
  // ClickHouse
  {
    programs: "curl",
    commands: ["... *:8123|*:8123/* -d=DROP*|-d=TRUNCATE*|--data-binary=DROP*|--data-binary=TRUNCATE*"],
  },
  // Elasticsearch and OpenSearch
  { programs: "curl", commands: ["... */_delete_by_query* -d=*match_all*|--data=*match_all*|--json=*match_all*"] },
  { programs: "curl", commands: ["... *:9200/* -X=DELETE|--request=DELETE !*:9200/*/*"] },
  { programs: "etcdctl", commands: ["del --prefix|--from-key"] },
];
