import { type LucideIcon, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Form, type FormProps, type Look } from './action.tsx';
import { Notice } from './states.tsx';

interface DialogProps {
  title: string;
  close(): void;
  children: ComponentChildren;
}

export function Dialog({ title, close, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement as HTMLElement | null];
    element?.showModal();
    return () => {
      element?.close();
      opener?.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} onCancel={close} aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
      <button type="button" class="icon-button close" aria-label="Close" onClick={close}>
        <X />
      </button>
    </dialog>
  );
}

/** For a secret that the station keeps only the hash of. */
export function ShownOnce({ secret, children, ...dialog }: DialogProps & { secret: string }): JSX.Element {
  return (
    <Dialog {...dialog}>
      {children}
      <Notice tone="warning">The {secret} is shown only this once.</Notice>
      <button type="button" class="button main" onClick={dialog.close}>
        Done
      </button>
    </Dialog>
  );
}

type DialogFormProps = Omit<DialogProps, 'children'> & FormProps & { cancel?: string };

/** Closes once it has succeeded. */
export function DialogForm({ title, close, act, cancel: words = 'Cancel', ...form }: DialogFormProps): JSX.Element {
  const cancel = (
    <button type="button" class="button" onClick={close}>
      {words}
    </button>
  );
  async function submit(...given: Parameters<FormProps['act']>): Promise<void> {
    await act(...given);
    close();
  }
  return (
    <Dialog title={title} close={close}>
      <Form {...form} act={submit} beside={cancel} />
    </Dialog>
  );
}

interface AskFirstProps extends Omit<DialogFormProps, 'close' | 'look'> {
  /** The words of the button that opens the dialog, if they are not those of the one in it. */
  button?: string;
  look?: Look;
  icon?: LucideIcon;
  about?: string;
}

/** A button that asks before it acts: for details, or whether the owner is sure. */
export function AskFirst({ button, look = 'plain', icon: Icon, about, ...dialog }: AskFirstProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const words = button ?? dialog.label;
  return (
    <>
      <button
        type="button"
        class={`button ${look}`}
        aria-label={about && `${words}: ${about}`}
        onClick={() => setOpen(true)}
      >
        {Icon && <Icon />}
        {words}
      </button>
      {open && (
        <DialogForm {...dialog} look={look.includes('danger') ? 'danger' : 'main'} close={() => setOpen(false)} />
      )}
    </>
  );
}
