// The MCP SDK's stock stateless server with one trivial tool, behind the thinnest bridge to node:http.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

const inputSchema = z.object({ question: z.string() });
const handler = createMcpHandler(() => {
  const server = new McpServer({ name: 'baseline', version: '1' });
  server.registerTool('ask', { inputSchema }, () => ({ content: [{ type: 'text', text: 'Nobody is there.' }] }));
  return server;
});

const server = createServer(async (request, response) => {
  const { method, headers } = request;
  const answer = await handler.fetch(
    new Request(`http://localhost${request.url}`, { method, headers, body: await buffer(request) }),
  );
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.bytes());
}).listen(0, '127.0.0.1', () => process.send(server.address().port));
