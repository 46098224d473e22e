-- Drives the language server with the set-up of docs/editors.md. From the repository's root, with lootsmith on the PATH:
--
--     nvim --clean --headless -l tests/neovim/test.lua

local page = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(load(page:match("```lua\n(.-)```")))()
vim.cmd("filetype on")
vim.o.swapfile = false

local function wait_for(what, holds)
  assert(vim.wait(120000, holds, 20), "gave up waiting for " .. what)
end

local function line(number)
  return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1]
end

local function has_hint(label)
  return function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
      return hint.inlay_hint.label == label and hint.inlay_hint.position.line == 3
    end)
  end
end

vim.cmd.edit("examples/lucky_clover/data/loot_tables.json")
wait_for("the clover's 1 in 100", has_hint("1%"))

local typo = '      {"comment": "幸运🍀", "item": "lucky_clovr", "weight": 101},'
vim.api.nvim_buf_set_lines(0, 3, 4, true, { typo })
wait_for("a diagnostic", function()
  return #vim.diagnostic.get(0) > 0
end)
local found = vim.diagnostic.get(0)[1]
assert(found.code == "unknown-item", vim.inspect(found))
assert(typo:sub(found.col + 1, found.end_col) == '"lucky_clovr"', vim.inspect(found))

vim.api.nvim_win_set_cursor(0, { 4, found.col + 2 })
vim.lsp.buf.code_action({ apply = true })
wait_for("the quick fix", function()
  return line(4) == typo:gsub("clovr", "clover") and #vim.diagnostic.get(0) == 0
end)
wait_for("101 of 200", has_hint("50.5%"))

assert(vim.fn.search([["script": "\zs]]) > 0, "no row has a script")
vim.lsp.buf.definition()
wait_for("the jump to the script", function()
  return vim.bo.filetype == "rhai" and vim.startswith(vim.api.nvim_get_current_line(), "fn ")
end)
print("Neovim: hints, diagnostics, a quick fix and a jump all work.\n")
