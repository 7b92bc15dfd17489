export interface Booking {
  start: Date;
  hours: number;
}

const HOUR = 3_600_000;
const COOLING_HOURS = 9;

export function freeAgainAt(booking: Booking): Date {
  const busyHours = booking.hours + COOLING_HOURS;
  return new Date(booking.start.getTime() + busyHours * HOUR);
}
