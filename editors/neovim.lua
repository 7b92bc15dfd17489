-- Drives the set-up from docs/editors.md in a real Neovim. test.sh starts it in a scratch project.
dofile(vim.env.MEMLS_SETUP)

-- Waits in a coroutine, so that the editor's own loop goes on reading keys.
local function eventually(what, check)
  local test, deadline = coroutine.running(), vim.uv.now() + 60000
  while not check() do
    assert(vim.uv.now() < deadline, 'never happened: ' .. what)
    vim.defer_fn(function() coroutine.resume(test) end, 20)
    coroutine.yield()
  end
  io.stdout:write('ok: ' .. what .. '\n')
end

local function text(buf)
  return table.concat(vim.api.nvim_buf_get_lines(buf or 0, 0, -1, false), '\n')
end

local function on_disk(path)
  return vim.uv.fs_stat(path) and table.concat(vim.fn.readfile(path), '\n') or ''
end

local function has_finding(buf, rule)
  return vim.iter(vim.diagnostic.get(buf)):any(function(found) return found.code == rule end)
end

local function floating_text()
  return vim.iter(vim.api.nvim_list_wins())
    :filter(function(win) return vim.api.nvim_win_get_config(win).relative ~= '' end)
    :map(function(win) return text(vim.api.nvim_win_get_buf(win)) end)
    :join('\n')
end

local function session()
  vim.o.swapfile = false
  vim.cmd.edit('.ai/MEMORY.md')
  local memory = vim.api.nvim_get_current_buf()
  eventually('a diagnostic', function() return has_finding(memory, 'unknown-kind') end)

  vim.fn.search('decison')
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('^Change to') end })
  eventually('a fix', function() return text():find('[kind:decision]', 1, true) and not has_finding(memory, 'unknown-kind') end)

  vim.fn.search('port.py:1')
  vim.lsp.buf.hover()
  eventually('a hover with the cited code', function() return floating_text():find('return 8080') end)
  eventually('a lens', function() return vim.inspect(vim.lsp.codelens.get({ bufnr = memory })):find('1 current') end)

  vim.o.completeopt = 'menuone,noselect'
  vim.api.nvim_input('Go- [kind:got<C-x><C-o>')
  eventually('a completion menu', function() return vim.fn.pumvisible() == 1 end)
  vim.api.nvim_input('<C-n><C-y> [area:net] Typed.<Esc>')
  eventually('a completed tag', function() return text():find('- [kind:gotcha] [area:net] Typed.', 1, true) end)
  vim.cmd.write()

  vim.cmd.MemoryStamp()
  eventually('a stamped map', function() return on_disk('.ai/REPO_MAP.md'):find('FINGERPRINT: %x+ ') end)
  vim.cmd.MemoryCheckpoint('Ship the port')
  eventually('a checkpoint', function() return on_disk('CHECKPOINT.md'):find('goal: "Ship the port"', 1, true) end)

  vim.cmd.edit('src/port.py')
  eventually('attaching to code', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  vim.api.nvim_buf_set_lines(0, 1, 2, false, { '    return 9090' })
  eventually('drift from unsaved code', function() return has_finding(memory, 'evidence-changed') end)

  vim.cmd('MemoryQuery kind:decision port')
  eventually('a query in the quickfix list', function()
    local found = vim.fn.getqflist()
    return #found == 1 and found[1].bufnr == memory and found[1].lnum == 3
  end)

  vim.cmd.cclose()
  vim.cmd.buffer('src/port.py')
  vim.cmd.write()
  vim.fn.writefile({ '- Clients connect on a fixed port.' }, 'AGENTS.md')
  vim.fn.system({ 'memls', 'confirm', 'AGENTS.md:1', '--evidence', 'src/port.py#port' })
  local ledger = on_disk('.memls.ledger')
  vim.api.nvim_buf_set_lines(0, 1, 2, false, { '    return any_free_port()' })
  vim.cmd.write()
  vim.cmd.edit('AGENTS.md')
  local agents = vim.api.nvim_get_current_buf()
  eventually('a reopened passage', function() return has_finding(agents, 'evidence-changed') end)
  local function has_hint(state)
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = agents })):any(function(hint) return hint.inlay_hint.label == state end)
  end
  eventually('its inlay hint', function() return has_hint('reopened') end)
  vim.cmd.MemoryReview()
  eventually('its place in the queue', function()
    return vim.iter(vim.fn.getqflist()):any(function(item) return item.bufnr == agents and item.text:find('^reopened') end)
  end)
  vim.cmd.cclose()
  vim.fn.search('Clients')
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('^Still true') end })
  eventually('a passage that is verified again', function()
    return on_disk('.memls.ledger') ~= ledger and not has_finding(agents, 'evidence-changed') and has_hint('verified')
  end)
  vim.cmd.MemoryUndo()
  eventually('an undone answer', function() return on_disk('.memls.ledger') == ledger and has_hint('reopened') end)
end

coroutine.wrap(function()
  local passed, fault = pcall(session)
  io.stdout:write(passed and '' or fault .. '\n' .. text() .. '\n')
  vim.cmd(passed and 'qall!' or 'cquit')
end)()
