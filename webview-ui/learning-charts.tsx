import type { VNode } from 'preact';
import type { LearningView, Trend } from '../src/protocol/learning-view';
import { Panel } from './parts';

const HEIGHT = 64;
/** A value of nothing still shows, unlike a period with no task. */
const STUB = 2;

export function Trends({ view: { trends, period } }: { view: LearningView }): VNode {
  return (
    <Panel
      title="Trends"
      aside={
        trends.length > 0 && <span class="muted">Each bar is {period === 'four weeks' ? period : `a ${period}`}</span>
      }
    >
      {trends.length === 0 ? (
        <p class="muted">The charts begin with the first task that you approve or reject.</p>
      ) : (
        <>
          <div class="charts">
            {trends.map((trend) => (
              <Chart key={trend.title} trend={trend} />
            ))}
          </div>
          <details>
            <summary>As a table</summary>
            <table>
              <thead>
                <tr>
                  {['From', ...trends.map(({ title }) => title)].map((name) => (
                    <th key={name} scope="col">
                      {name}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {trends[0]?.points.map(({ from }, index) => (
                  <tr key={from}>
                    <th scope="row">{dateOf(from)}</th>
                    {trends.map(({ title, points }) => (
                      <td key={title}>{points[index]?.text}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </details>
        </>
      )}
    </Panel>
  );
}

function Chart({ trend: { title, overall, basis, top, points } }: { trend: Trend }): VNode {
  const said = points.flatMap(({ from, value, text }) => (value === null ? [] : [`${dateOf(from)}: ${text}`]));
  const slot = 100 / points.length;
  return (
    <figure>
      <figcaption>
        <p>{title}</p>
        <p>
          <strong>{said.length > 0 ? overall : '–'}</strong> <span class="muted">over {basis}</span>
        </p>
      </figcaption>
      <p class="axis muted" aria-hidden="true">
        {top.text}
      </p>
      <svg role="img" aria-label={`${title}. ${said.join('; ') || 'No data'}.`} width="100%" height={HEIGHT}>
        {points.map(({ from, value, text }, index) => {
          const height = Math.max(STUB, ((value ?? 0) / top.value) * HEIGHT);
          return (
            value !== null && (
              <rect
                key={from}
                x={`${(index + 0.15) * slot}%`}
                width={`${0.7 * slot}%`}
                y={HEIGHT - height}
                height={height}
                rx="1"
              >
                <title>{`${dateOf(from)}: ${text}`}</title>
              </rect>
            )
          );
        })}
      </svg>
      <p class="axis muted" aria-hidden="true">
        {[points[0], points.at(-1)].map((point) => point && <span key={point.from}>{dateOf(point.from)}</span>)}
      </p>
    </figure>
  );
}

function dateOf(day: string): string {
  return new Date(day).toLocaleDateString(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
}
