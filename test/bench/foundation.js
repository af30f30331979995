export async function* foundation() {}
