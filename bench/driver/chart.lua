-- Draws a panel of bars for each comparison, with gnuplot.

local report = require("report")

local COLUMNS, PANEL_WIDTH, PANEL_HEIGHT = 3, 320, 175
local OURS, THEIRS = 0x1f6feb, 0xafb8c1

local OPENING = [[
set terminal svg size %d,%d font "Helvetica,Arial,sans-serif,12" background "white"
set output '%s'
set multiplot layout %d,%d
unset key; unset xtics; unset border
set ytics scale 0 nomirror
set lmargin 13; set rmargin 1; set tmargin 3.4; set bmargin 0.3
set yrange [7.5:0.5]
set style fill solid noborder
]]

local PANEL = [[
$bars << END
%s
END
set label 1 "{/:Bold %s}: %s" at graph 0, 1 offset -11, 2
set label 2 "%s" at graph 0, 1 offset -11, 0.9 textcolor "#57606a"
set xrange [0:%f]
plot $bars using 3:1:(0):3:($1 - 0.36):($1 + 0.36):5:ytic(2) with boxxyerror lc rgb variable, \
     $bars using 3:1:4 with labels left offset 0.5, 0
]]

local CAPTION = [[
set label 1 "{/:Bold Shorter is better}" at graph 0, 1 offset -11, 0
set label 2 "%s" at graph 0, 1 offset -11, -1.4 noenhanced
unset ytics
plot [0:1] -1
unset multiplot
]]

---@param row Measured
---@param note? string draw this note in place of the figure
---@return string
local function panel_of(row, note)
    local bars, longest = {}, 0
    for i, result in ipairs(row.results) do
        local value = note and result.notes[note] or result.median
        local text, colour = report.number(value), i == 1 and OURS or THEIRS
        bars[i] = ('%d "%s" %f "%s" %d'):format(i, result.label, value, text, colour)
        longest = math.max(longest, value)
    end
    local about = row.comparison
    local title = about.title:gsub("`", "")
    return PANEL:format(
        table.concat(bars, "\n"),
        about.name,
        title,
        note or about.unit,
        longest * 1.5
    )
end

---@param measured Measured[]
---@return string[] # a figure that stands alone is left out, unless all do
local function panels_of(measured)
    local compared, alone = {}, {}
    for _, row in ipairs(measured) do
        local panels = #row.results > 1 and compared or alone
        table.insert(panels, panel_of(row))
        if row.comparison.charted_note then
            table.insert(panels, panel_of(row, row.comparison.charted_note))
        end
    end
    return #compared > 0 and compared or alone
end

---@param path string
---@param measured Measured[]
---@param caption string[] lines
---@return boolean? drawn
return function(path, measured, caption)
    local panels = panels_of(measured)
    local rows = math.ceil((#panels + 1) / COLUMNS)
    local width, height = COLUMNS * PANEL_WIDTH, rows * PANEL_HEIGHT
    local script = { OPENING:format(width, height, path:gsub("'", "''"), rows, COLUMNS) }
    table.insert(script, table.concat(panels))
    table.insert(script, CAPTION:format((table.concat(caption, "\\n"):gsub('["`]', ""))))
    local gnuplot = assert(io.popen("gnuplot", "w"))
    gnuplot:write(table.concat(script))
    return (gnuplot:close())
end
