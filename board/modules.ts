// Which of the kernel's modules are shipped, by their places in its source. What a chosen one depends on follows.

/** A kernel without one of these could not start, raise its firewall or be updated. */
export const NEEDED_MODULES = ['dm-verity', 'ext4', 'loop', 'nf_tables', 'nft_ct', 'squashfs', 'vfat'];

/** A camera hub has no use for these. */
export const UNUSED_MODULES = [
  'sound',
  'arch/*/kvm',
  'fs/!(autofs|efivarfs|ext4|fat|jbd2|nls|squashfs)/**',
  'net/!(core|ipv4|ipv6|mac80211|netfilter|packet|rfkill|sched|unix|wireless)/**',
  'net/netfilter/{ipset,ipvs,xt_*}',
  'drivers/{accel,accessibility,android,atm,bluetooth,comedi,firewire,gnss,gpu,hwtracing,iio,infiniband,isdn,mtd}',
  'drivers/{message,nfc,nvdimm,parport,pcmcia,soundwire,target,vdpa,vfio,vhost,w1}',
  'drivers/{block/drbd,crypto/intel,input/joystick,input/touchscreen,md/bcache,md/dm-vdo,nvme/target,usb/gadget,usb/serial}',
  'drivers/nvme/host/nvme-{fc,rdma,tcp}',
  'drivers/media/{dvb-*,firewire,pci,radio,rc,test-drivers,tuners}',
  'drivers/media/usb/!(uvc)/**',
  'drivers/net/{arcnet,can,dsa,fddi,hamradio,hippi,ieee802154,wan,wwan}',
  'drivers/net/ethernet/{cavium,chelsio,cisco,emulex,hisilicon,huawei,mellanox,netronome,pensando,qlogic,sfc}',
  'drivers/scsi/!(hv_storvsc*|scsi_*|sd_mod*|virtio_scsi*)',
  'drivers/scsi/*/**',
];

/** In the initramfs: whatever may lie between the processor and the disk that the system is on. */
export const BOOT_MODULES = [
  'fs/squashfs',
  'drivers/{ata/*ahci*,ata/ata_piix,block/virtio_blk,block/xen-blkfront,mmc,nvme/host,scsi,ufs,virtio}',
  'drivers/usb/{dwc2,dwc3,host,storage/uas,storage/usb-storage}',
  'drivers/{bus,clk,dma,gpio,hwspinlock,i2c/busses,interconnect,irqchip,mailbox,nvmem,pci,phy,pinctrl,pmdomain,regulator,reset}',
];
