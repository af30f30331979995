// Database clients. Only a SQLite file in the worktree is the session's own.
import { mentions, readArguments } from '../arguments';
import { ask, deny, reads, table, unreadable, writes, type Effect, type Rule } from '../effects';
import { exactly } from '../permission';
import { isKnown } from '../words';

const DESTRUCTION =
  /\b(drop\s+(table|database|schema|column|index|view|user|role|owned|keyspace|materialized)|truncate\s+["`\w]|delete\s+from|flush(all|db)|dropdb|dropDatabase|deleteMany)|\.drop\(/i;

export function destroysData(texts: string[]): Effect[] {
  return DESTRUCTION.test(texts.join(' ').replace(/\/\*[^*]*\*\//g, ' ')) ? deny('It drops or deletes data.') : [];
}

const client: Rule = ({ program, args, input }) => [
  ...destroysData([...args, input]),
  ...ask(`It works on a database that is not the worktree's.`, input === '' ? exactly([program, ...args]) : undefined),
  ...mentions(args.filter((arg) => !/\s/.test(arg))),
];

const sqlite: Rule = ({ args, input }) => {
  const [file = ':memory:', ...statements] = readArguments(args, '-separator -nullvalue').operands;
  const text = [...statements, input].join('\n');
  const reaches =
    /^\s*\.(?!(tables|schema|headers?|mode|dump|indexes|quit)\b)|\b(attach|vacuum|load_extension|(read|write)file|edit)\b/im;
  const isPlain = isKnown(text) && !reaches.test(text) && !args.some((arg) => /^--?(cmd|init|A)/.test(arg));
  return [
    ...destroysData([...args, input]),
    ...(isPlain ? [] : unreadable('Its statements may reach other files or run commands.')),
    ...(/\b(insert|update|create|alter|replace)\b/i.test(text) ? writes : reads)(file.replace(/^file:/, '')),
  ];
};

export const DATABASES = table<Rule>({
  'psql pgcli mysql mariadb mongo mongosh redis-cli valkey-cli sqlcmd cqlsh clickhouse-client duckdb bq invoke-sqlcmd':
    client,
  sqlite3: sqlite,
});
