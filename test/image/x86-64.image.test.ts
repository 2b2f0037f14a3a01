import { firstDay } from './first-day.ts';

firstDay('x86-64');
