import { ArrowLeftRight, House } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../controls/action.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { List, Row } from '../controls/list.tsx';
import { Badge } from '../controls/states.tsx';
import { switchStation } from '../session/connect.ts';
import { useSession } from '../session/session.ts';

export function StationSwitch(): JSX.Element | null {
  const { account, stationId } = useSession();
  const [open, setOpen] = useState(false);
  if (!account || account.stations.length < 2) return null;
  return (
    <>
      <button type="button" class="button small" onClick={() => setOpen(true)}>
        <ArrowLeftRight />
        Stations
      </button>
      {open && (
        <Dialog title="Your stations" close={() => setOpen(false)}>
          <List>
            {account.stations.map(({ id, name, online }) => (
              <Row
                key={id}
                icon={House}
                tone={online ? 'good' : 'fault'}
                title={name}
                detail={online ? 'Online' : 'Offline'}
              >
                {id === stationId ? (
                  <Badge>This one</Badge>
                ) : (
                  <Button look="small" about={name} act={() => switchStation(id)}>
                    Open
                  </Button>
                )}
              </Row>
            ))}
          </List>
        </Dialog>
      )}
    </>
  );
}
