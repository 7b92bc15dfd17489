export function priceInCents(hours: number, member: boolean): number {
  const hourlyRate = member ? 450 : 700;
  return Math.ceil(hours) * hourlyRate;
}
