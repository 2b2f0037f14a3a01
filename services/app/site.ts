/** What else is on the port that serves the app. Under `watchful up`, both are. */
export interface Site {
  console: boolean;
  cloud: boolean;
}
