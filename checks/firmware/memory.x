/* QEMU's mps2-an386. The flash after the program's holds the regions that src/lib.rs names. */
MEMORY
{
    FLASH : ORIGIN = 0x00000000, LENGTH = 1M
    RAM : ORIGIN = 0x20000000, LENGTH = 512K
}
