export async function* learning() {}
