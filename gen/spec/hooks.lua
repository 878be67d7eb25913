-- The hooks, in the order in which they are called. Each gets the pool, and some more.

---@class Hook
---@field name string the key, whose value names the user's function
---@field result "int"|"void"
---@field subject? "task"|"future" what it gets besides the pool
---@field qualifier? string of its subject

---@type Hook[]
return {
    { name = "on_thread_start", result = "int" },
    { name = "on_saturated", result = "void", subject = "task", qualifier = "const " },
    { name = "before_task", result = "void", subject = "task", qualifier = "const " },
    { name = "on_failure", result = "void", subject = "task", qualifier = "const " },
    { name = "after_task", result = "void", subject = "task", qualifier = "const " },
    { name = "on_done", result = "void", subject = "future" },
    { name = "on_thread_stop", result = "void" },
    { name = "on_terminated", result = "void" },
}
