export const visionRequests = {};
