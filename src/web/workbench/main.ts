import { listenForListings, openFirst } from './opening.ts';
import { attempt } from './overlays.ts';
import { Workbench } from './workbench.ts';

const bench = new Workbench();
listenForListings(bench);
attempt(() => openFirst(bench));
