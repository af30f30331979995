export async function* imports() {}
