import { isIP } from 'node:net';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { CloudOptions } from '../cloud/main.ts';
import { collect } from './options.ts';

export interface CloudFlags {
  publicUrl?: string;
  allowRedirect?: string[];
  allowOrigin?: string[];
  allowAddress?: string[];
  trustProxy?: string[];
}

function collectRange(typed: string, earlier?: string[]): string[] {
  const [address = '', bits = '0'] = typed.trim().split('/');
  if (isIP(address) && /^\d+$/.test(bits) && Number(bits) <= (isIP(address) === 4 ? 32 : 128))
    return collect(typed.trim(), earlier);
  throw new InvalidArgumentError('Give an IP address or a range, such as 192.168.1.20 or 10.0.0.0/8.');
}

function collectOrigin(typed: string, earlier?: string[]): string[] {
  const url = URL.parse(typed);
  if (url?.host) return collect(`${url.protocol}//${url.host}`, earlier);
  throw new InvalidArgumentError('Give the address of a web page, such as https://chat.example.com.');
}

/** The flags of a cloud, whether it runs alone or inside `up`. */
export function addCloudFlags(command: Command): Command {
  return command
    .addOption(new Option('--public-url <url>', 'the address of a proxy or tunnel in front').env('WATCHFUL_PUBLIC_URL'))
    .option(
      '--trust-proxy <range>',
      'believe X-Forwarded-For from here instead of from loopback; repeatable',
      collectRange,
    )
    .option(
      '--allow-redirect <pattern>',
      'let only such assistants sign in, as in https://claude.ai/*; repeatable',
      collect,
    )
    .option('--allow-origin <url>', 'let this web page call /mcp; repeatable', collectOrigin)
    .option('--allow-address <range>', 'let webhooks reach this private address; repeatable', collectRange);
}

export function cloudSettings(
  flags: CloudFlags,
): Pick<CloudOptions, 'publicUrl' | 'trustProxy' | 'allowedOrigins' | 'guard' | 'policy'> {
  return {
    publicUrl: flags.publicUrl,
    trustProxy: flags.trustProxy?.join(','),
    allowedOrigins: flags.allowOrigin,
    guard: { allowedAddresses: flags.allowAddress },
    policy: { redirectPatterns: flags.allowRedirect },
  };
}
