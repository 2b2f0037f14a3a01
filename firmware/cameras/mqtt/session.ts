export interface Message {
  topic: string;
  payload: Buffer;
  retain: boolean;
  /** Left by the client at login, to be published if it vanished. */
  will?: boolean;
}

/** One client's connection to the broker. */
export interface Peer {
  address: string;
  secure: boolean;
  /** Reaches this client alone, if it has subscribed to the topic and its session may read it. */
  send(topic: string, payload: string): void;
  close(): void;
}

export interface Login {
  username: string;
  password: string;
  peer: Peer;
}

/** What a client that has logged in may do, and where its messages go. */
export interface Session {
  packetBytes: number;
  subscriptions: number;
  /** Publishing anywhere else ends the connection. */
  mayPublish(topic: string): boolean;
  maySubscribe(filter: string): boolean;
  /** Asked of each message on its way to the client, whatever it has subscribed to. */
  mayRead(topic: string): boolean;
  receive(message: Message): void;
  closed(): void;
}

/** Returns a session if the login is one of its own, and right. */
export type Admit = (login: Login) => Session | undefined;
