// What a zod schema expects at one place of a file, seen through its defaults, pipes and unions.
import type * as z from 'zod';
import { folded, knownKey, likelyKey } from './spelling';

type Schema = z.core.$ZodType;
type Definition = z.core.$ZodTypes['_zod']['def'];

export interface Expected {
  isAnything: boolean;
  /** A list and nothing else. */
  isList: boolean;
  keys: string[];
  otherKeys: 'kept' | 'ignored' | 'refused';
  takes(type: Definition['type']): boolean;
  keyFor(given: string): string | undefined;
  slipFor(given: string): string | undefined;
  /** The number, boolean or word that a text stands for, where the schema takes no text. */
  meaningOf(text: string): unknown;
  item(): Expected;
  /** Without a key, for the keys that the schema does not name. */
  field(key?: string): Expected;
}

export function expectedBy(schemas: Schema[]): Expected {
  const choices = schemas.flatMap(choicesOf);
  const types = new Set(choices.map(({ type }) => type));
  const shapes = choices.flatMap(shapeOf);
  const keys = [...new Set(shapes.flatMap(({ fields }) => Object.keys(fields)))];
  const byFolded = new Map(keys.map((key) => [folded(key), key]));
  const others = shapes.flatMap(({ others }) => (typeof others === 'string' ? [] : [others]));
  const otherKeys =
    others.length > 0 ? 'kept' : shapes.some(({ others }) => others === 'ignored') ? 'ignored' : 'refused';
  const words = choices.flatMap(wordsOf);
  const item = remembered(() => expectedBy(choices.flatMap((one) => (one.type === 'array' ? [one.element] : []))));
  return {
    isAnything: types.size === 0 || types.has('unknown') || types.has('any'),
    isList: types.size === 1 && types.has('array'),
    keys,
    otherKeys,
    takes: (type) => types.has(type),
    keyFor: remembered((given: string) => (keys.includes(given) ? given : byFolded.get(folded(given)))),
    slipFor: remembered((given: string) => (otherKeys === 'kept' ? undefined : likelyKey(given, keys))),
    meaningOf(text) {
      if (types.has('string') || words.includes(text)) return text;
      if (types.has('number') && /^[+-]?\d+(\.\d+)?$/.test(text)) return Number(text);
      if (types.has('boolean') && /^(true|yes|on|false|no|off)$/i.test(text)) return /^(t|y|on)/i.test(text);
      return knownKey(text, words) ?? text;
    },
    item: () => item(undefined),
    field: remembered((key?: string) =>
      expectedBy(key === undefined ? others : shapes.flatMap(({ fields }) => fields[key] ?? [])),
    ),
  };
}

function choicesOf(schema: Schema): Definition[] {
  const definition = (schema as z.core.$ZodTypes)._zod.def;
  if ('innerType' in definition) return choicesOf(definition.innerType);
  if (definition.type === 'union') return definition.options.flatMap(choicesOf);
  if (definition.type === 'lazy') return choicesOf(definition.getter());
  if (definition.type !== 'pipe') return [definition];
  return choicesOf(definition.in._zod.def.type === 'transform' ? definition.out : definition.in);
}

function shapeOf(choice: Definition): { fields: Record<string, Schema>; others: Schema | 'ignored' | 'refused' }[] {
  if (choice.type === 'object') {
    const { shape, catchall } = choice;
    return [{ fields: shape, others: catchall?._zod.def.type === 'never' ? 'refused' : (catchall ?? 'ignored') }];
  }
  if (choice.type !== 'record') return [];
  const keys = choicesOf(choice.keyType).flatMap(wordsOf);
  const fields = Object.fromEntries(keys.map((key) => [key, choice.valueType]));
  return [{ fields, others: keys.length > 0 ? 'refused' : choice.valueType }];
}

function wordsOf(choice: Definition): string[] {
  const values =
    choice.type === 'enum' ? Object.values(choice.entries) : choice.type === 'literal' ? choice.values : [];
  return values.filter((value) => typeof value === 'string');
}

/** A large file asks the same few things for each of its records. */
function remembered<Key, Value>(find: (key: Key) => Value): (key: Key) => Value {
  const found = new Map<Key, Value>();
  return (key) => {
    if (!found.has(key)) found.set(key, find(key));
    return found.get(key) as Value;
  };
}
