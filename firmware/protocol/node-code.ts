import { z } from 'zod';
import { PLAIN_CODE, plainCode } from './grant-codes.ts';

/** A node's code as somebody typed it, brought to its plain form. */
export const JoinCode = z
  .string()
  .max(64)
  .overwrite(plainCode)
  .regex(PLAIN_CODE, 'is not ten letters and digits, such as 7K3QD-X92MB');
