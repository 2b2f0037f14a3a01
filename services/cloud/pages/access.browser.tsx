import { type JSX, render } from 'preact';
import { AccountPage } from './account.tsx';
import { Consent, DeviceCode } from './consent.tsx';
import { Sheet } from './controls.tsx';
import type { Page, Site } from './page.ts';
import { Pair } from './pair.tsx';
import { Sign } from './sign.tsx';
import { SignIn } from './sign-in.tsx';

function view(site: Site, page: Page): JSX.Element {
  switch (page.page) {
    case 'sign-in':
      return <SignIn site={site} />;
    case 'pair':
      return <Pair site={site} />;
    case 'account':
      return <AccountPage site={site} />;
    case 'consent':
      return <Consent view={page} />;
    case 'sign':
      return <Sign view={page} />;
    case 'device':
      return <DeviceCode message={page.message} />;
    case 'problem':
      return <Sheet title="That did not work" lead={page.message} />;
  }
}

const { site, page }: { site: Site; page: Page } = JSON.parse(document.getElementById('page')?.textContent ?? '');
// A passkey belongs to one origin, though the cloud may also be reached by its IP address.
if (site.passkeys && location.origin !== site.origin)
  location.replace(site.origin + location.href.slice(location.origin.length));
else render(view(site, page), document.body);
