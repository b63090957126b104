/** Keeps the app for use offline. A new version waits until the user accepts it. */
class Updates {
  waiting = $state.raw<ServiceWorker>();

  async register(): Promise<void> {
    const registration = await navigator.serviceWorker.register('service.js');
    const look = (): void => void (this.waiting = (registration.active && registration.waiting) ?? undefined);
    const watch = (): void => registration.installing?.addEventListener('statechange', look);
    registration.addEventListener('updatefound', watch);
    watch();
    look();
  }

  accept(): void {
    navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
    this.waiting?.postMessage('update');
  }
}

export const updates = new Updates();
// Where it cannot be stored the app still runs, and the Models screen says that it is not ready offline.
if (import.meta.env.PROD) updates.register().catch(() => undefined);
