declare module 'onvif/lib/utils.js' {
  const onvifXml: {
    parseSOAPString(xml: string, done: (error: Error | null, body: unknown) => void): void;
    /** Unwraps the parser's lists of one. */
    linerase(body: unknown): unknown;
  };
  export default onvifXml;
}
