import { firstDay } from './first-day.ts';

firstDay('arm64-uefi');
