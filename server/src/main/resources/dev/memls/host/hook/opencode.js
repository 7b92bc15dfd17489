// Passes OpenCode's events to memls. "memls setup --remove" takes this file out.
import { execFile } from 'node:child_process';

const command = 'COMMAND';
const tools = /^(TOOLS)$/;

export const Memls = async ({ client, directory }) => {
  const parents = new Map();
  const contexts = new Map();

  const ask = (name, session, fields) =>
    new Promise((resolve) => {
      const who = parents.has(session)
        ? { session_id: parents.get(session), agent_id: session }
        : { session_id: session };
      const child = execFile('sh', ['-c', command], { cwd: directory, timeout: 10_000 }, (error, output) =>
        resolve(error || !output ? '' : JSON.parse(output).text),
      );
      child.stdin.on('error', () => {});
      child.stdin.end(JSON.stringify({ hook_event_name: name, cwd: directory, ...who, ...fields }));
    });

  return {
    'experimental.chat.system.transform': async ({ sessionID }, { system }) => {
      if (!sessionID) return;
      if (!contexts.has(sessionID)) contexts.set(sessionID, ask('SessionStart', sessionID));
      const context = await contexts.get(sessionID);
      if (context) system.push(context);
    },

    'tool.execute.after': async ({ tool, sessionID, args }, result) => {
      if (!tools.test(tool)) return;
      const text = await ask('PostToolUse', sessionID, { tool_name: tool, tool_input: args });
      if (text) result.output += `\n\n${text}`;
    },

    event: async ({ event: { type, properties } }) => {
      const { sessionID: id, info } = properties;
      if (type === 'session.created' && info.parentID) {
        parents.set(info.id, parents.get(info.parentID) ?? info.parentID);
      } else if (type === 'session.compacted') {
        contexts.delete(id);
      } else if (type === 'session.idle' && !parents.has(id)) {
        // Someone who stopped the agent does not want it started again.
        const last = (await client.session.messages({ path: { id }, query: { limit: 1 } })).data?.at(
          -1,
        )?.info;
        const text = last?.finish === 'stop' && !last.error && (await ask('Stop', id));
        if (text) {
          const model = { providerID: last.providerID, modelID: last.modelID };
          const parts = [{ type: 'text', text, synthetic: true }];
          await client.session.promptAsync({ path: { id }, body: { agent: last.agent, model, parts } });
        }
      }
    },
  };
};
