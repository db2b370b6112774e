-- What a user does in Neovim, for neovim_test.py. An error leaves the file unsaved, and Neovim then exits with 1.
local buffer = vim.api.nvim_get_current_buf()

local function wait_for(what, has_come)
  assert(vim.wait(120000, has_come, 5), "no " .. what .. "; " .. vim.inspect(vim.diagnostic.get(buffer)))
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "mtx", false)
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, "no " .. pattern)
end

local function text_of(number)
  return table.concat(vim.api.nvim_buf_get_lines(number, 0, -1, true), "\n")
end

-- Waits for a diagnostic that marks just these characters.
local function wait_for_mark(marked, message)
  wait_for(message, function()
    for _, found in ipairs(vim.diagnostic.get(buffer)) do
      local line = vim.fn.getline(found.lnum + 1)
      if line:sub(found.col + 1, found.end_col) == marked and found.message:find(message) then return true end
    end
  end)
end

local function choose_action(title)
  local has_chosen = false
  vim.ui.select = function(items, options, choose)
    for _, item in ipairs(items) do
      if options.format_item(item):find(title) then
        has_chosen = true
        return choose(item)
      end
    end
  end
  press("ga")
  wait_for(title, function() return has_chosen end)
end

wait_for_mark("fours", "^proved")
wait_for_mark("doubles", "try above it")

go_to("fours")
press("K")
wait_for("hover", function() return #vim.api.nvim_list_wins() == 2 end)
local popup = vim.api.nvim_list_wins()[2]
assert(text_of(vim.api.nvim_win_get_buf(popup)):find("proved by"))
vim.api.nvim_win_close(popup, true)

go_to([[≤ \zsmost]])
press("gd")
wait_for("jump", function() return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 6 }) end)

press("gO")
wait_for("outline", function() return #vim.fn.getqflist() + #vim.fn.getloclist(0) > 0 end)
assert(vim.fn.getline("$"):find("doubles"))
vim.cmd("close")

vim.cmd([[3s/≤ most/≤ mo/]])
wait_for_mark("mo", "unknown name")
go_to([[mo\zs: ]])
local answers = vim.lsp.buf_request_sync(buffer, "textDocument/completion", vim.lsp.util.make_position_params(), 120000)
local offered = vim.lsp.util.text_document_completion_list_to_complete_items(select(2, next(answers)).result, "mo")
assert(offered[1].word == "most" and offered[1].info:find("höchstens"), vim.inspect(offered))

press("ist + 1<Esc>")
wait_for_mark("fours", "^refuted at n = 4")

vim.cmd([[3s/most + 1/most 🎲/]])
wait_for_mark("🎲", "character")
vim.cmd([[3s/most 🎲/most/]])
wait_for_mark("doubles", "try above it")

go_to("doubles")
choose_action("^Insert `lemma")
wait_for_mark("doubles", "^proved")

go_to("game take")
choose_action("^Discover the losing positions")
wait_for_mark("losing_positions", "^proved")

vim.cmd("wq")
