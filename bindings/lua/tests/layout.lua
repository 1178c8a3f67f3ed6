-- Prints C that compiles only if the binding's structs, calls and enums agree with bosskit.h.
local ffi = require("ffi")
local declarations = require("bosskit.declarations")
local enums = require("bosskit.enums")
ffi.cdef(declarations)

local function expect(expression, value)
  print(('_Static_assert(%s == %d, "Lua differs");'):format(expression, value))
end

print("#include <bosskit/bosskit.h>")
local struct_count = 0
for name, body in declarations:gmatch("typedef struct ([%w_]+) (%b{})") do
  struct_count = struct_count + 1
  expect(("sizeof(%s)"):format(name), ffi.sizeof(name))
  for field in body:gsub("%b[]", ""):gmatch("([%w_]+)[,;]") do
    expect(("offsetof(%s, %s)"):format(name, field), ffi.offsetof(name, field))
  end
end
assert(struct_count == select(2, declarations:gsub("{", "")), "a struct was not checked")

-- C refuses a second declaration of a function that differs from the first.
for prototype in declarations:gmatch("[^\n]+%);") do print(prototype) end

local IRREGULAR = { ok = "BK_OK", events_full = "BK_EVENTS_FULL" }
for enum, values in pairs(enums) do
  for word, number in pairs(values) do
    local prefix = enum == "result" and "error" or enum
    if type(word) == "string" then expect(IRREGULAR[word] or ("bk_%s_%s"):format(prefix, word):upper(), number) end
  end
end
