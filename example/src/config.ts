export interface Config {
  port: number;
  holdMinutes: number;
}

export function loadConfig(env: Record<string, string | undefined>): Config {
  const port = Number(env.PORT ?? 3000);
  const holdMinutes = Number(env.HOLD_MINUTES ?? 15);
  return { port, holdMinutes };
}
