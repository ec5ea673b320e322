; void send_frame(uint8_t red_gain, uint8_t green_gain, uint8_t blue_gain)
;
; Sends `frame` down the chain of LEDs. Every bit takes TABLE_BIT_CYCLES, between bytes and pixels too.
; The cycles that a pulse would spend waiting follow the wiring and apply the gains (table::scaled), so
; neither costs any time.

#include <avr/io.h>

#include "settings.h"

; Registers, by number. The gains arrive in r24, r22 and r20; Z walks the chain and Y points at a pixel.
.set first, 19
.set second, 21
.set third, 23
.set chain_end_high, 25
.set pin_high, 26
.set pin_low, 27

; 0, 1 and 2 are red, green and blue.
.set first_channel, TABLE_FIRST_CHANNEL
.set second_channel, TABLE_SECOND_CHANNEL
.set third_channel, TABLE_THIRD_CHANNEL

; A pixel is a table::Shade, whose cool part feeds both green and blue. The baseline's is a table::Rgb.
.set pixel_bytes, 2 + TABLE_BASELINE

.macro wait cycles
  .if (\cycles) < 0
    .error "the work does not fit between two edges"
  .endif
  .rept (\cycles) / 7
    rcall return
  .endr
  .rept (\cycles) % 7 / 2
    rjmp .+0
  .endr
  .rept (\cycles) % 7 % 2
    nop
  .endr
.endm

; 2 cycles.
.macro fetch byte, channel
  .if \channel < pixel_bytes
    ldd \byte, Y + \channel
  .else
    ldd \byte, Y + pixel_bytes - 1
  .endif
.endm

; 5 cycles.
.macro scale byte, channel
  mul \byte, 24 - 2 * \channel
  add r0, \byte
  ldi \byte, 0
  adc \byte, r1
.endm

; One bit, with `work` done between the moments at which a 0 and a 1 fall. The caller spends `spare` cycles
; of the low time that follows.
.macro pulse byte, bit, work_cycles=0, work="", spare=0
  out TABLE_PORT_ADDRESS, pin_high
  wait (TABLE_ZERO_HIGH_CYCLES-2)
  sbrs \byte, \bit
  out TABLE_PORT_ADDRESS, pin_low
  \work
  wait (TABLE_ONE_HIGH_CYCLES-TABLE_ZERO_HIGH_CYCLES-1-\work_cycles)
  out TABLE_PORT_ADDRESS, pin_low
  wait (TABLE_BIT_CYCLES-TABLE_ONE_HIGH_CYCLES-1-\spare)
.endm

; 2 cycles. Sets the zero flag after the last pixel.
.macro test_for_end
  cpi ZL, lo8(chain_end)
  cpc ZH, chain_end_high
.endm

.section .progmem.data, "a", @progbits
; The address of each LED's pixel, and one more for the last LED to fetch ahead.
chain:
.irp cell, TABLE_CHAIN, 0
  .word frame + pixel_bytes * \cell
.endr
chain_end:

.text
.global send_frame
send_frame:
  push YL
  push YH
  in pin_low, TABLE_PORT_ADDRESS
  mov pin_high, pin_low
  ori pin_high, 1 << TABLE_PORT_BIT
  ldi chain_end_high, hi8(chain_end)
  ldi ZL, lo8(chain)
  ldi ZH, hi8(chain)
  lpm YL, Z+
  lpm YH, Z+
  fetch first, first_channel
  scale first, first_channel

next_pixel:
  pulse first, 7, 2, "fetch second, second_channel"
  pulse first, 6, 5, "scale second, second_channel"
  pulse first, 5, 2, "fetch third, third_channel"
  pulse first, 4, 5, "scale third, third_channel"
  pulse first, 3, 3, "lpm YL, Z+"
  pulse first, 2, 3, "lpm YH, Z+"
  pulse first, 1
  pulse first, 0

  pulse second, 7, 2, "fetch first, first_channel"
  pulse second, 6, 5, "scale first, first_channel"
  .irp bit, 5, 4, 3, 2, 1, 0
    pulse second, \bit
  .endr

  .irp bit, 7, 6, 5, 4, 3, 2, 1
    pulse third, \bit
  .endr
  pulse third, 0, 2, test_for_end, 3
  breq done
  rjmp next_pixel

done:
  clr r1
  pop YH
  pop YL
return:
  ret
