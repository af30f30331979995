export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function medianSeconds(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await seconds(work));
  return times.sort((one, other) => one - other)[Math.floor(runs / 2)];
}
