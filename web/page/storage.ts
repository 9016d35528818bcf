// A browser may refuse storage altogether, or have no room left. The page works without it.

export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
