import { RadioTower } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BrokerLogin, Firmware } from '../../../firmware/protocol/requests-nodes.ts';
import type { Fields } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { Select } from '../controls/fields.tsx';
import { Row } from '../controls/list.tsx';
import { useSession } from '../session/session.ts';
import { LoginShown, PlainSwitch } from './broker-login.tsx';
import { PlacementFields, placementOf } from './placement.tsx';

const FIRMWARES: Record<Firmware, string> = {
  thingino: 'Thingino',
  mjpeg2sd: 'ESP32-CAM MJPEG2SD',
  'yi-hack': 'yi-hack',
  tasmota: 'Tasmota',
  'home-assistant': 'Any with Home Assistant discovery',
  watchful: 'My own, with Watchful’s topics',
};

export function AddMqttCamera(): JSX.Element {
  const { call } = useSession();
  const [login, setLogin] = useState<BrokerLogin>();
  async function add(fields: Fields): Promise<void> {
    const firmware = fields.firmware as Firmware;
    setLogin((await call('addMqttCamera', { ...placementOf(fields), firmware, plain: !!fields.plain })).login);
  }
  return (
    <Row icon={RadioTower} title="One that sends by MQTT" detail="Thingino, ESP32-CAM, yi-hack, Tasmota">
      <AskFirst
        button="Add"
        look="small"
        about="one that sends by MQTT"
        title="Add an MQTT camera"
        label="Make its login"
        act={add}
      >
        <Select label="Its firmware" name="firmware" options={Object.entries(FIRMWARES)} />
        <PlacementFields />
        <PlainSwitch />
      </AskFirst>
      {login && <LoginShown login={login} into="the camera" close={() => setLogin(undefined)} />}
    </Row>
  );
}
