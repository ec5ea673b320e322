; bool step_board(const uint8_t* before, uint8_t* after)
;
; table::next_heat for every cell, from and to the first cell of a board laid out as in layout.h. Returns
; false if nothing changed. It slides along each row, so a cell loads three new neighbours rather than six.
; Every test skips exactly one instruction, so a generation takes the same cycles whatever the heats.

#include <avr/io.h>

#include "settings.h"

; Registers, by number. Z points above the cell and to its right, and X at its place in `after`.
.set safe, 0  ; the most heat that does not explode
.set rows_left, 14
.set gap, 15
.set heat, 16
.set blasts, 17  ; a bit for each of the cells last loaded
.set sum, 18  ; and 19
.set shared, 20  ; and 21: what the next cell's sum takes over from this one's
.set own, 22  ; the cell's warmth
.set right, 23
.set changed, 24
.set below, 25
.set cells_left, 28

.set pitch, TABLE_WIDTH + 2

.macro load register, offset
  .if \offset < 64
    ldd \register, Z + \offset
  .else
    subi ZL, lo8(-(\offset))
    sbci ZH, hi8(-(\offset))
    ld \register, Z
    subi ZL, lo8(\offset)
    sbci ZH, hi8(\offset)
  .endif
.endm

; Notes whether a heat explodes, and turns it into its warmth.
.macro take_in register
  cp safe, \register
  rol blasts
  .if TABLE_HOT > 1
    cpi \register, TABLE_HOT
    brsh .+2
    ldi \register, 0
  .endif
.endm

; The cell's neighbours above right and below right are the next cell's above left and below left.
.macro load_above_and_below into
  ld \into, Z+
  take_in \into
  load below, (2*pitch-2)
  take_in below
  ldi \into + 1, 0
  add \into, below
  adc \into + 1, r1
.endm

.macro load_right
  load right, (pitch-1)
  mov own, right
  take_in own
.endm

; Sets `next` to the register that then holds min(sum >> TABLE_SHIFT, 255).
.macro shift_sum
  .if TABLE_SHIFT <= 4
    .set next, sum
  .else
    .set next, sum + 1
  .endif
  .if TABLE_SHIFT < 4
    .rept TABLE_SHIFT
      lsr sum + 1
      ror sum
    .endr
    .if TABLE_SHIFT < 3
      cpse sum + 1, r1
      ldi sum, 255
    .endif
  .elseif TABLE_SHIFT == 4
    andi sum, 0xF0
    or sum, sum + 1
    swap sum
  .elseif TABLE_SHIFT <= 8
    .rept 8 - TABLE_SHIFT
      lsl sum
      rol sum + 1
    .endr
  .else
    .rept TABLE_SHIFT - 8
      lsr sum + 1
    .endr
  .endif
.endm

.text
.global step_board
step_board:
  .irp register, rows_left, gap, heat, blasts, cells_left
    push \register
  .endr
  movw ZL, r24
  subi ZL, lo8(pitch)
  sbci ZH, hi8(pitch)
  movw XL, r22
  ldi r24, TABLE_EXPLODE - 1
  mov safe, r24
  ldi r24, TABLE_HEIGHT
  mov rows_left, r24
  ldi r24, 2
  mov gap, r24
  ldi changed, 0

next_row:
  ldi blasts, 0
  load_above_and_below sum
  load_right
  ldi cells_left, TABLE_WIDTH

next_cell:
  mov heat, right
  load_above_and_below shared
  add sum, shared
  adc sum + 1, shared + 1
  add shared, own
  adc shared + 1, r1
  load_right
  add sum, own
  adc sum + 1, r1

  shift_sum
  add next, heat
  brcc .+2
  ldi next, 255
  andi blasts, 0x7F  ; the last seven cells loaded are this one and its neighbours
  breq .+2
  ldi next, 0
  st X+, next
  cpse next, heat
  ldi changed, 1

  movw sum, shared
  dec cells_left
  brne next_cell

  add XL, gap
  adc XH, r1
  add ZL, gap
  adc ZH, r1
  sbiw ZL, 1
  ldi below, 2 ^ 1
  eor gap, below
  dec rows_left
  breq done
  rjmp next_row

done:
  .irp register, cells_left, blasts, heat, gap, rows_left
    pop \register
  .endr
  ret
