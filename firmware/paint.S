; uint32_t paint_frame(const uint8_t* before, const uint8_t* after, uint8_t weight)
;
; Fills `frame` with table::ramp(table::faded(before, after, weight)), from the first cells of two boards laid
; out as in layout.h. Returns the sum of all the shades' parts. It takes the same cycles whatever the heats.

#include <avr/io.h>

#include "settings.h"

; Registers, by number. Y walks `after` and X `frame`; Z serves both `before` and the tables.
.set before, 12  ; and 13
.set zero, 14
.set gap, 15
.set rows_left, 16
.set cells_left, 17
.set heat, 18
.set part, 19
.set weight, 20
.set load, 22  ; to 25

.text
.global paint_frame
paint_frame:
  .irp register, before, before+1, zero, gap, rows_left, cells_left, YL, YH
    push \register
  .endr
  movw before, r24
  movw YL, r22
  ldi XL, lo8(frame)
  ldi XH, hi8(frame)
  clr zero
  ldi load, 0
  ldi load + 1, 0
  movw load + 2, load
  ldi part, 2
  mov gap, part
  ldi rows_left, TABLE_HEIGHT

next_row:
  ldi cells_left, TABLE_WIDTH

next_cell:
  movw ZL, before
  ld part, Z+
  movw before, ZL
  ld heat, Y+

  ; heat += (part - heat) * weight >> 8
  mul part, weight
  movw ZL, r0
  mul heat, weight
  sub ZL, r0
  sbc ZH, r1
  add heat, ZH

  ; The tables are aligned, so a heat is the low byte of its entry's address.
  mov ZL, heat
  ldi ZH, hi8(tables)
  lpm part, Z
  st X+, part
  inc ZH
  lpm r0, Z
  st X+, r0

  add part, r0
  add load, part
  adc load + 1, zero
  .if TABLE_WIDTH * TABLE_HEIGHT * 255 > 0xFFFF
    adc load + 2, zero
  .endif
  dec cells_left
  brne next_cell

  add before, gap
  adc before + 1, zero
  add YL, gap
  adc YH, zero
  ldi part, 2 ^ 1
  eor gap, part
  dec rows_left
  brne next_row

  clr r1
  .irp register, YH, YL, cells_left, rows_left, gap, zero, before+1, before
    pop \register
  .endr
  ret
