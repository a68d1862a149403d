import { names } from "../../../../base/lists.ts";
import { defineRule } from "../../rule.ts";

const programs = names(`
  psql pgcli mysql mariadb mycli mysqlsh sqlcmd sqlplus usql cockroach ysqlsh cqlsh clickhouse clickhouse-client
  snowsql snow bq trino presto beeline spark-sql influx turso wrangler prisma supabase heroku manage.py rails wp drush
  sqlite3 sqlite litecli duckdb sqlite-utils mongosh mongo redis-cli valkey-cli keydb-cli cypher-shell
  mssql-cli sqlcl vsql impala-shell hive dolt pscale fly flyctl railway aws gcloud artisan`);

export const databaseWipe = defineRule({
  id: "database-wipe",
  severity: "halt-and-report",
  why: "Neither git nor a checkpoint holds a database's rows.",
  concerns: { programs, effects: ["scripts"], packageScripts: true },
  fixtures: {
    clean: ['psql shop -c "SELECT 1"', 'psql shop_test -c "DROP TABLE orders"', 'echo "DROP TABLE orders"'],
    flagged: ['psql shop -c "DROP TABLE orders"', "echo FLUSHALL | docker exec -i cache redis-cli"],
    unknown: ['psql shop -c "DROP TABLE $TABLE"'],
  },
  async judge(action) {
    const { findWipe } = await import("./clients.ts");
    return findWipe(action, programs);
  },
});
