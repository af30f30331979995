export async function* guard() {}
