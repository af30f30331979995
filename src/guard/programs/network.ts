// Programs that fetch. A session may try a server on this machine, and needs a yes for any other.
import { readArguments } from '../arguments';
import { ask, prints, reads, START, table, unreadable, writes, type Effect, type Rule } from '../effects';
import { DOWNLOADED, isKnown, names } from '../words';

interface Fetching {
  /** Its options with no value, and with one, that change neither where it connects nor what it touches. */
  plain: string;
  valued: string;
  /** Its options that name a file to write, and to send. */
  outputs: string;
  inputs: string;
}

const LOOPBACK = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])$/;

/** The effects of requests to some addresses. */
export function requests(program: string, addresses: string[], method = ''): Effect[] {
  const effects = addresses.flatMap((address) => {
    if (/^file:/i.test(address)) return reads(address.replace(/^file:(\/\/)?/i, ''));
    const [, host = ''] = /^(?:https?:\/\/)?([\w.-]+|\[[\da-f:]+\])(?::[\d\uE000]+)?(?:[/?#]|$)/i.exec(address) ?? [];
    if (host === '') return unreadable(`MPL cannot tell which machine ${address} is.`);
    if (/^delete$/i.test(method) || !isKnown(method)) return unreadable(`It asks ${host} to delete something.`);
    return LOOPBACK.test(host) ? [] : ask(`It connects to ${host}.`, `${program} ${host}`);
  });
  return [START, ...effects, ...prints(DOWNLOADED)];
}

const fetcher =
  ({ plain, valued, outputs, inputs }: Fetching): Rule =>
  ({ program, args }) => {
    const { operands, options, values } = readArguments(args, `${valued} ${outputs} ${inputs}`);
    const known = new Set(names(`${plain} ${valued} ${outputs} ${inputs} --version --help`));
    const strange = options.find((option) => !known.has(option));
    const attached = values(valued).flatMap((value) => /^(?:[\w-]*=?@|[\w-]+=<)([^;]+)/.exec(value)?.[1] ?? []);
    return [
      ...(strange === undefined ? [] : ask(`MPL does not know ${program} ${strange}.`, `${program} ${strange}`)),
      ...reads(...[...values(inputs), ...attached].filter((file) => file !== '-')),
      ...writes(...values(outputs).filter((file) => file !== '-')),
      ...requests(program, [...operands, ...values('--url')], values('-X --request --method')[0]),
    ];
  };

export const NETWORK = table<Rule>({
  curl: fetcher({
    plain:
      '-s -S -f -i -I -v -L -k -N -G -O -g -4 --silent --show-error --fail --fail-with-body --include --head --verbose --location --insecure --compressed --retry-connrefused',
    valued:
      '-X --request -H --header -d --data --data-raw --data-binary --data-urlencode --json -F --form -w --write-out -m --max-time --connect-timeout --retry --retry-delay -A -u --user -b --url --proto',
    outputs: '-o --output --output-dir -D --dump-header -c --cookie-jar',
    inputs: '-T --upload-file',
  }),
  wget: fetcher({
    plain: '-q -S -c -n -v --quiet --spider --no-verbose',
    valued: '-T --timeout -t --tries --header --method --post-data',
    outputs: '-O --output-document -o -P --directory-prefix',
    inputs: '--post-file --body-file',
  }),
});
