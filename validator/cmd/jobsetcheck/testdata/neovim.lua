-- A user's session, after the set-up of docs/editors.md. TestNeovim makes the repository.
local patience = 60000
local published = {}
local publish = vim.lsp.handlers["textDocument/publishDiagnostics"]
vim.lsp.handlers["textDocument/publishDiagnostics"] = function(err, result, context)
  published[vim.uri_to_bufnr(result.uri)] = true
  return publish(err, result, context)
end

local function equal(got, want)
  assert(vim.deep_equal(got, want), ("got %s, want %s"):format(vim.inspect(got), vim.inspect(want)))
end

local function open(name)
  vim.cmd.edit({ vim.fn.fnameescape(name), bang = true })
  vim.bo.filetype = "yaml"
  local buffer = vim.api.nvim_get_current_buf()
  assert(vim.wait(patience, function() return published[buffer] end), "nothing was published for " .. name)
  return buffer
end

local function rules(buffer)
  return table.concat(vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(buffer)), " ")
end

local function await(buffer, want)
  vim.wait(patience, function() return rules(buffer) == want end)
  equal(rules(buffer), want)
  return vim.diagnostic.get(buffer)[1]
end

-- go puts the cursor on some text, and returns its line and its byte.
local function go(text)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V" .. text, "c") > 0, "no " .. text)
  local at = vim.api.nvim_win_get_cursor(0)
  return at[1] - 1, at[2]
end

local function replace(text, new)
  local line, byte = go(text)
  vim.api.nvim_buf_set_text(0, line, byte, line, byte + #text, { new })
end

local function client() return vim.lsp.get_clients({ name = "jobsetcheck" })[1] end

local function ask(method)
  local answer = assert(client():request_sync(method, vim.lsp.util.make_position_params(0, client().offset_encoding), patience, 0))
  assert(not answer.err, vim.inspect(answer.err))
  return answer.result
end

vim.o.hidden = true

-- A finding after wide characters is in its place, and its fix changes only that.
local job = open("jobs/訓練 1.yaml")
local slip = await(job, "unknown-field")
equal(vim.api.nvim_buf_get_text(job, slip.lnum, slip.col, slip.end_lnum, slip.end_col, {}), { "nmae" })
equal(slip.user_data.lsp.codeDescription.href, "http://localhost:8080/rules/unknown-field/")
go("nmae")
vim.lsp.buf.code_action({ apply = true })
await(job, "")
equal(vim.trim(vim.api.nvim_get_current_line()), 'env: [{value: "😀 名前", name: GREETING}]')

-- Typing after wide characters reaches the server in its place, and all safe fixes apply at once.
replace("name: GREETING", "naem: GREETING")
replace("512Mi", "512m")
assert(vim.wait(patience, function() return #vim.diagnostic.get(job) == 2 end), rules(job))
vim.lsp.buf.code_action({ apply = true, context = { only = { "source.fixAll" } } })
await(job, "")
go("name: GREETING")
assert(ask("textDocument/hover").contents.value:find("Name of the environment variable"))

-- The queues are in a file that is not open.
go("team")
equal(ask("textDocument/completion")[1].label, "team")
local definition = vim.lsp.util.locations_to_items(ask("textDocument/definition"), client().offset_encoding)[1]
equal({ vim.fs.basename(definition.filename), definition.text:sub(definition.col) }, { "queues.yaml", "team}" })
replace("512Mi", "2Gi")
local related = await(job, "quota-exceeded").user_data.lsp.relatedInformation[1].location
equal({ vim.fs.basename(related.uri), related.range.start.line }, { "queues.yaml", 13 })

-- An edit to a queue, not yet saved, checks the job again, and so does dropping the edit.
local queues = open("queues/base/queues.yaml")
go("- name: standard")
vim.cmd("normal! $")
equal(ask("textDocument/definition")[1].range.start, { line = 2, character = 17 })
replace("1Gi", "4Gi")
await(job, "")
vim.api.nvim_buf_delete(queues, { force = true })
await(job, "quota-exceeded")

for _, name in ipairs({ "jobs/sweep.yaml", "chart/templates/jobset.yaml", "queues/prod/strict.yaml", "tools/broken.yaml", "legacy/bad.yaml" }) do
  equal({ name, rules(open(name)) }, { name, "" })
end

local server, code = client(), nil
server._on_exit_cbs[#server._on_exit_cbs + 1] = function(exited) code = exited end
server:stop()
vim.wait(patience, function() return code ~= nil end)
equal(code, 0)
print("the session ended")
